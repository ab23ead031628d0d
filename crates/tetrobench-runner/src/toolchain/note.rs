//! What the real judge would refuse in a program that builds here.

use super::language::Language;

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// It builds only in another dialect than the one that its extension stands for.
    Dialect {
        default: &'static Language,
        used: &'static Language,
    },
    /// A global of its own has a name that the standard library took in C++17.
    NameClash {
        name: String,
    },
    /// A Java or Kotlin package, or a Go package other than `main`.
    Package {
        name: String,
        language: &'static Language,
    },
    /// The Java class that is public, or that has `main`, is not `Main`.
    ClassName {
        name: String,
    },
    EsModule,
}

impl Note {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Dialect { .. } => "dialect",
            Self::NameClash { .. } => "name-clash",
            Self::Package { .. } => "package",
            Self::ClassName { .. } => "class-name",
            Self::EsModule => "es-module",
        }
    }
}
