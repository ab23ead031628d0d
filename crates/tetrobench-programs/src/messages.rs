//! Why a source does not build or a function cannot be raced, in English and in Korean.

use std::error::Error;
use std::fmt;

use tetrobench_harness::contestant::Outcome;
use tetrobench_locale::{in_english, tr};
use tetrobench_runner::toolchain::{BuildError, Note};

use crate::build_failure::{BuildFailure, Remark};
use crate::function::{Earlier, FunctionError, HiddenName, Leak, Unsplit};

impl fmt::Display for FunctionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Language => tr!(
                "--function takes a C, C++, Rust, Python or Java file; race any other solution with --program",
                "--function에는 C, C++, Rust, Python, Java 파일만 쓸 수 있습니다. 다른 풀이는 --program으로 비교하세요"
            ),
            Self::Rejected(_) => BuildError::Rejected(String::new()).to_string(),
            Self::Build(error) => error.to_string(),
        })
    }
}

impl BuildFailure {
    /// The remark and the compiler's words, as JSON holds them.
    pub fn full_text(&self) -> String {
        let remark = self.remark.as_ref().map(|remark| in_english(|| remark.to_string()) + "\n");
        remark.unwrap_or_default() + &self.compiler_output
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            &Self::TooSlow(limit) => BuildError::BuildTooSlow { limit }.to_string(),
            &Self::TooLarge(limit) => BuildError::BuildTooLarge { limit }.to_string(),
            Self::Signature(wanted) => {
                let wanted = wanted.join("\n");
                tr!(
                    "It has no function with a signature that can be raced:\n{wanted}",
                    "다음과 같이 선언한 함수가 없습니다.\n{wanted}"
                )
            }
            Self::WholeProgram(wanted) => {
                let wanted = wanted.join("\n");
                tr!(
                    "It is a whole program, and --function times a search alone. Race it with --program, or move the search into a function like this, which returns the answer:\n{wanted}",
                    "이 파일은 프로그램 전체인데, --function은 탐색 함수만 잽니다. --program으로 비교하거나, 다음과 같이 답을 반환하는 함수로 탐색을 옮기세요.\n{wanted}"
                )
            }
            Self::SeveralEntries(found) => {
                let found = found.join("\n");
                tr!(
                    "It has more than one `solve` that could be raced; rename all but one:\n{found}",
                    "비교할 수 있는 `solve`가 여러 개입니다. 하나만 남기고 이름을 바꿔 주세요.\n{found}"
                )
            }
            Self::LacksOpenMp => tr!(
                "This compiler has no OpenMP. Name one that has with --build; on macOS, `brew install gcc` gives a `g++-15` or the like",
                "이 컴파일러에는 OpenMP가 없습니다. OpenMP를 지원하는 컴파일러를 --build로 지정해 주세요. macOS에서는 `brew install gcc`로 `g++-15` 같은 컴파일러를 설치할 수 있습니다"
            ),
            Self::DoesNotLoad => tr!(
                "It stops while it is being loaded, before `solve` is called. Code outside functions runs then, with no input; in Python, put it under `if __name__ == \"__main__\":`. To race a whole program, use --program.",
                "`solve`를 호출하기 전, 파일을 불러오는 동안 멈춥니다. 함수 밖의 코드는 이때 입력 없이 실행됩니다. 파이썬에서는 `if __name__ == \"__main__\":` 아래에 두세요. 프로그램 전체를 비교하려면 --program을 쓰세요."
            ),
            Self::ThrowsOnLoad => tr!(
                "An exception was thrown while the file was being loaded, before `solve` was called. Look at the code that initialises its global variables.",
                "`solve`를 호출하기 전, 파일을 불러오는 동안 예외가 발생했습니다. 전역 변수를 초기화하는 코드를 확인해 주세요."
            ),
            Self::OtherFile(file) => Note::OtherFile { file: file.clone() }.to_string(),
            Self::UsesRayon => tr!(
                "One file cannot use a crate such as rayon. Race it from a Cargo project with `Race`, of the tetrobench-harness library, or use `std::thread::scope`",
                "파일 하나로는 rayon 같은 크레이트를 쓸 수 없습니다. Cargo 프로젝트에서 tetrobench-harness 라이브러리의 `Race`로 비교하거나 `std::thread::scope`를 쓰세요"
            ),
        })
    }
}

impl fmt::Display for Unsplit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Language(language) => tr!(
                "not timed under rayon, which can call only C, C++ and Rust; this is {language}",
                "rayon으로는 재지 않았습니다. rayon은 C, C++, Rust만 호출할 수 있는데 이 함수는 {language}입니다"
            ),
            Self::OwnThreads => tr!(
                "not timed under rayon, since it starts threads or processes of its own",
                "스레드나 프로세스를 직접 만들기 때문에 rayon으로는 재지 않았습니다"
            ),
            Self::FailsInBands => tr!(
                "not timed under rayon, since it fails when copies of it search parts of a grid at the same time",
                "격자를 나누어 여러 복사본이 동시에 탐색하면 실패하기 때문에 rayon으로는 재지 않았습니다"
            ),
        })
    }
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = match self.earlier {
            Earlier::SameGrid => {
                tr!("Called on the same grid again", "같은 격자로 한 번 더 호출하면")
            }
            Earlier::Other { size, answer } => {
                tr!(
                    "After a call on another {size} grid, whose answer is {answer}",
                    "정답이 {answer}인 다른 {size} 격자로 먼저 호출한 뒤에는"
                )
            }
            Earlier::Calls(calls) => {
                tr!("After {calls} other calls", "먼저 {calls}번 호출한 뒤에는")
            }
        };
        let expected = self.expected;
        let result = match self.outcome {
            Outcome::Answer(answer) => tr!("returned {answer}", "반환값이 {answer}입니다"),
            _ => self.outcome.to_string(),
        };
        f.write_str(&tr!(
            "As its first call, the function is right on this grid: {expected}. {when}, it {result}. \
             Something lasts from one call to the next: reset every global and static variable \
             at the start of solve.",
            "첫 호출에서는 이 격자의 정답({expected})을 맞힙니다. 하지만 {when} {result}. \
             앞선 호출의 상태가 남아 있으니, solve를 시작할 때 전역 변수와 static 변수를 모두 \
             초기화하세요."
        ))
    }
}

impl fmt::Display for HiddenName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        f.write_str(&match self.is_parameter {
            true => tr!(
                "`{name}` is a parameter of `solve`, so it is not a global. Pass it on as an argument. Or rename the parameter, write `global {name}` at the top of `solve`, and assign it there.",
                "`{name}` 변수는 `solve`의 매개변수여서 전역 변수가 아닙니다. 인자로 넘겨 주세요. 또는 매개변수 이름을 바꾼 뒤, `solve` 첫 줄에 `global {name}` 선언을 넣고 값을 대입하세요."
            ),
            false => tr!(
                "`{name}` is set inside `solve`, so it is a local variable there and not a global. Write `global {name}` at the top of `solve`.",
                "`{name}` 변수는 `solve` 안에서 값을 대입하므로 전역 변수가 아니라 지역 변수입니다. `solve` 첫 줄에 `global {name}` 선언을 넣으세요."
            ),
        })
    }
}

impl Error for FunctionError {}
