//! What a contestant did with one grid, and what kept it from trying.

use std::io::{self, ErrorKind};

use tetrobench_runner::process::{Cause, Exit, RunError};

use super::{Describe, Locale};
use crate::contestant::{Attempt, Crash, Outcome};
use crate::tr;

/// Words for any error that a run returns. One that is not a [`RunError`] keeps its own.
pub fn describe_run_error(error: &io::Error, locale: Locale) -> String {
    RunError::of(error).map_or_else(|| error.to_string(), |error| error.describe(locale))
}

/// In English a predicate with no subject, and in Korean a whole clause. Neither has a full stop.
impl Describe for Attempt {
    fn describe(&self, locale: Locale) -> String {
        match &self.outcome {
            Outcome::Answer(answer) => tr!(locale, "printed {answer}", "출력은 {answer}입니다"),
            Outcome::NotANumber if self.stdout.trim().is_empty() => {
                tr!(locale, "printed nothing", "아무것도 출력하지 않았습니다")
            }
            Outcome::NotANumber => {
                tr!(
                    locale,
                    "printed something other than one number",
                    "출력이 정수 하나가 아닙니다"
                )
            }
            Outcome::Crashed(Crash::Panic(message)) => {
                let message = message.as_deref().unwrap_or("?");
                tr!(locale, "crashed (panicked: {message})", "패닉이 발생했습니다({message})")
            }
            Outcome::Crashed(Crash::Exit(exit)) => {
                let how = exit.describe(locale);
                tr!(locale, "crashed ({how})", "비정상 종료했습니다({how})")
            }
            Outcome::TimedOut(timeout) if timeout.was_waiting => {
                let limit = timeout.limit;
                tr!(
                    locale,
                    "was still asleep or waiting, well past the time limit of {limit:?}",
                    "시간 제한({limit:?})이 한참 지나도록 멈춘 채 기다리고 있었습니다"
                )
            }
            Outcome::TimedOut(timeout) => {
                let limit = timeout.limit;
                tr!(
                    locale,
                    "ran past the time limit of {limit:?}",
                    "시간 제한({limit:?})을 넘겼습니다"
                )
            }
            Outcome::OutOfMemory => {
                tr!(locale, "went over the memory limit", "메모리 제한을 넘겼습니다")
            }
            Outcome::OutputFlood => {
                tr!(locale, "printed more than 1 MB", "출력이 1 MB를 넘었습니다")
            }
        }
    }
}

impl Describe for Exit {
    fn describe(&self, locale: Locale) -> String {
        match (self.name(), self) {
            (Some(name), _) => name.to_owned(),
            (None, Self::Code(code)) => tr!(locale, "exit code {code}", "종료 코드 {code}"),
            (None, Self::Signal(signal)) => tr!(locale, "signal {signal}", "시그널 {signal}"),
        }
    }
}

impl Describe for RunError {
    fn describe(&self, locale: Locale) -> String {
        match self {
            Self::CannotStart { program, cause } => {
                let (program, cause) = (program.display(), cause.describe(locale));
                tr!(
                    locale,
                    "cannot run {program}: {cause}",
                    "실행할 수 없습니다({program}): {cause}"
                )
            }
            Self::SupervisorKilled => tr!(
                locale,
                "the process that supervises the program was killed",
                "프로그램을 감독하던 프로세스가 강제로 종료되었습니다"
            ),
            Self::TemporaryFolder { folder, cause } => {
                let (folder, cause) = (folder.display(), cause.describe(locale));
                tr!(
                    locale,
                    "cannot write in the temporary folder {folder}: {cause}. Set TMPDIR (on Windows, TMP) to use another",
                    "임시 폴더({folder})에 쓸 수 없습니다: {cause}. 다른 폴더를 쓰려면 TMPDIR(Windows에서는 TMP) 환경 변수를 설정하세요"
                )
            }
            Self::Starved => tr!(
                locale,
                "the machine is too busy: for minutes the program hardly got to run, so there is no verdict",
                "컴퓨터가 너무 바빠 프로그램이 몇 분 동안 거의 실행되지 못했으므로 채점할 수 없습니다"
            ),
            Self::Cancelled => tr!(locale, "the run was cancelled", "실행이 취소되었습니다"),
        }
    }
}

impl Describe for Cause {
    fn describe(&self, locale: Locale) -> String {
        let error = self.to_io();
        match error.kind() {
            ErrorKind::NotFound => tr!(locale, "it was not found", "찾을 수 없습니다"),
            ErrorKind::PermissionDenied => tr!(locale, "permission denied", "권한이 없습니다"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                tr!(locale, "no space is left", "남은 공간이 없습니다")
            }
            ErrorKind::ReadOnlyFilesystem => tr!(locale, "it is read-only", "읽기 전용입니다"),
            ErrorKind::OutOfMemory => tr!(locale, "out of memory", "메모리가 부족합니다"),
            _ => error.to_string(),
        }
    }
}
