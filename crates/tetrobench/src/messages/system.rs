//! Errors that come from the libraries and from the operating system.

use std::error::Error;
use std::io::{self, ErrorKind};

use tetrobench_core::{GridError, ReadError};
use tetrobench_harness::internal::{Describe, FunctionError, Locale, describe_run_error};
use tetrobench_runner::process::RunError;
use tetrobench_runner::toolchain::BuildError;

/// An error and its causes, outermost first.
pub fn describe_error(error: &anyhow::Error, locale: Locale) -> String {
    let mut parts = Vec::new();
    for cause in error.chain() {
        match typed(cause, locale) {
            // Its description has its own causes in it.
            Some(text) => return [parts, vec![text]].concat().join(": "),
            None => parts.push(cause.to_string()),
        }
    }
    parts.join(": ")
}

fn typed(error: &(dyn Error + 'static), locale: Locale) -> Option<String> {
    let described: Option<&dyn Describe> = None
        .or(error.downcast_ref::<ReadError>().map(|error| error as _))
        .or(error.downcast_ref::<GridError>().map(|error| error as _))
        .or(error.downcast_ref::<FunctionError>().map(|error| error as _))
        .or(error.downcast_ref::<BuildError>().map(|error| error as _));
    described
        .map(|error| error.describe(locale))
        .or_else(|| Some(of_system(error.downcast_ref()?, locale)))
}

fn of_system(error: &io::Error, locale: Locale) -> String {
    if RunError::of(error).is_some() {
        return describe_run_error(error, locale);
    }
    let korean = match error.kind() {
        ErrorKind::NotFound => "그런 파일이나 폴더가 없습니다",
        ErrorKind::PermissionDenied => "권한이 없습니다",
        ErrorKind::AlreadyExists => "같은 이름의 파일이 이미 있습니다",
        ErrorKind::NotADirectory => "폴더가 아닙니다",
        ErrorKind::IsADirectory => "파일이 아니라 폴더입니다",
        ErrorKind::StorageFull => "디스크에 남은 공간이 없습니다",
        ErrorKind::ReadOnlyFilesystem => "읽기 전용 디스크입니다",
        _ => return error.to_string(),
    };
    if locale == Locale::Korean { korean.to_owned() } else { error.to_string() }
}
