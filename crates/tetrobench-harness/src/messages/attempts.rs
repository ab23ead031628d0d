//! What a contestant did with one grid.

use super::{Describe, Locale};
use crate::contestant::{Attempt, Crash, Outcome};
use crate::tr;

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
            Outcome::Crashed(Crash::Exit(how)) => {
                tr!(locale, "crashed ({how})", "비정상 종료했습니다({how})")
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
