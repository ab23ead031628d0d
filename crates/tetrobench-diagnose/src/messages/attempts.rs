//! What a subject did with one grid.

use std::fmt;

use tetrobench_locale::tr;

use crate::attempt::{Attempt, Crash, Outcome};
use crate::probes::Counterexample;
use crate::verdict::Verdict;

/// In English a predicate with no subject, and in Korean a whole clause. Neither has a full stop.
impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match &self.outcome {
            Outcome::NotANumber if self.stdout.trim().is_empty() => {
                tr!("printed nothing", "아무것도 출력하지 않았습니다")
            }
            outcome => outcome.to_string(),
        })
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Outcome::Answer(answer) => tr!("printed {answer}", "출력은 {answer}입니다"),
            Outcome::NotANumber => {
                tr!("printed something other than one number", "출력이 정수 하나가 아닙니다")
            }
            Outcome::Crashed(Crash::Panic(message)) => {
                let message = message.as_deref().unwrap_or("?");
                tr!("crashed (panicked: {message})", "패닉이 발생했습니다({message})")
            }
            Outcome::Crashed(Crash::Named(name)) => {
                tr!("crashed ({name})", "비정상 종료했습니다({name})")
            }
            Outcome::Crashed(Crash::Code(code)) => {
                tr!("crashed (exit code {code})", "비정상 종료했습니다(종료 코드 {code})")
            }
            Outcome::Crashed(Crash::Signal(signal)) => {
                tr!("crashed (signal {signal})", "비정상 종료했습니다(시그널 {signal})")
            }
            Outcome::TimedOut(timeout) if timeout.was_waiting => {
                let limit = timeout.limit;
                tr!(
                    "was still asleep or waiting, well past the time limit of {limit:?}",
                    "시간 제한({limit:?})이 한참 지나도록 멈춘 채 기다리고 있었습니다"
                )
            }
            Outcome::TimedOut(timeout) => {
                let limit = timeout.limit;
                tr!("ran past the time limit of {limit:?}", "시간 제한({limit:?})을 넘겼습니다")
            }
            Outcome::OutOfMemory => {
                tr!("went over the memory limit", "메모리 제한을 넘겼습니다")
            }
            Outcome::OutputFlood => {
                tr!("printed more than 1 MB", "출력이 1 MB를 넘었습니다")
            }
        })
    }
}

/// In the words of the judge's own results page.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Accepted => tr!("accepted", "맞았습니다"),
            Self::WrongAnswer => tr!("wrong answer", "틀렸습니다"),
            Self::TimeLimit => tr!("time limit exceeded", "시간 초과"),
            Self::MemoryLimit => tr!("memory limit exceeded", "메모리 초과"),
            Self::RuntimeError => tr!("runtime error", "런타임 에러"),
            Self::OutputLimit => tr!("output limit exceeded", "출력 초과"),
            Self::CompileError => tr!("compile error", "컴파일 에러"),
        })
    }
}

/// What was expected and what happened, with no full stop.
impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (expected, did) = (self.expected, self.attempt.to_string());
        f.write_str(&tr!("expected {expected}, {did}", "정답은 {expected}인데, {did}"))
    }
}
