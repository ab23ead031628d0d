//! Verdicts, and the advice that comes with them.

use std::fmt;
use std::time::Duration;

use tetrobench_diagnose::check::SMALL_CASES_TIME;
use tetrobench_diagnose::{Counterexample, Finding, Verdict};
use tetrobench_locale::units::{counted, duration};
use tetrobench_locale::{Locale, tr};

use crate::judgement::{Advice, Judgement};

/// The first line of a rejection.
pub fn rejection_headline(found: &Counterexample) -> String {
    headline(Verdict::of_failure(&found.attempt.outcome), &found.to_string())
}

impl Judgement {
    pub fn headline(&self) -> String {
        headline(self.verdict(), &self.result())
    }

    /// One sentence for a row of a table: the first mistake, or the first advice.
    pub fn reason(&self) -> String {
        let mistake = self.explanation.as_ref().and_then(|explanation| {
            let named =
                explanation.findings.iter().find(|it| !matches!(it, Finding::Unexplained(_)));
            named
                .map(|finding| finding.to_string())
                .or_else(|| Some(explanation.clues.iter().find(|clue| clue.is_cause)?.to_string()))
        });
        let compiler_error = self.build_failure.as_ref().and_then(|failure| {
            let first_error =
                failure.compiler_output.lines().find(|line| line.to_lowercase().contains("error"));
            failure
                .remark
                .as_ref()
                .map(|remark| remark.to_string())
                .or(first_error.map(|line| line.trim().to_owned()))
        });
        let advice = self.advice.first().filter(|_| self.verdict() == Verdict::Accepted);
        mistake
            .or(compiler_error)
            .or(advice.map(|advice| advice.to_string()))
            .unwrap_or_else(|| self.result())
    }

    fn result(&self) -> String {
        let (count, left_out) = (self.tally.cases_run, self.tally.left_out);
        let cases = counted(count, "case");
        let is_pypy =
            self.advice.iter().any(|advice| matches!(advice, Advice::PassesAsPyPy { .. }));
        match &self.explanation {
            Some(explanation) => explanation.counterexample.to_string(),
            None if self.build_failure.is_some() => {
                tr!("the build failed", "빌드에 실패했습니다")
            }
            None if left_out > 0 => tr!(
                "{cases} passed; it is too slow for the other {left_out} to be run",
                "케이스 {count}개를 통과했습니다. 느려서 나머지 {left_out}개는 실행하지 못했습니다"
            ),
            None if self.is_partial() => tr!(
                "{count} small cases passed; no large one was run",
                "작은 케이스 {count}개만 실행해 통과했습니다"
            ),
            None if is_pypy => {
                tr!("{cases} passed as PyPy", "PyPy로 케이스 {count}개를 통과했습니다")
            }
            None => tr!("{cases} passed", "케이스 {count}개를 통과했습니다"),
        }
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |time: &Duration| duration(time.as_nanos() as f64);
        f.write_str(&match self {
            Self::Submitting(note) => note.to_string(),
            Self::NearTheLimit { time, limit } => {
                let (time, limit) = (shown(time), shown(limit));
                tr!(
                    "Its time of {time} is near the limit of {limit}, so a faster or slower judge may decide the other way.",
                    "걸린 시간({time})이 시간 제한({limit})에 가깝습니다. 채점 서버의 속도에 따라 결과가 달라질 수 있습니다."
                )
            }
            Self::PassesAsPyPy { limit } => {
                let limit = shown(limit);
                tr!(
                    "It passes as PyPy, but CPython ran past the limit of {limit}. Submit it as PyPy3.",
                    "CPython으로는 시간 초과({limit})이지만 PyPy로는 통과합니다. PyPy3로 제출하세요."
                )
            }
            Self::FailsAsPyPyToo(verdict) => {
                let (code, verdict) = (verdict.code(), verdict.to_string());
                tr!(
                    "Under PyPy it fails too, with {code} ({verdict}); `--lang pypy` shows how.",
                    "PyPy로도 통과하지 못합니다(결과: {verdict}, {code}). `--lang pypy` 옵션으로 자세히 볼 수 있습니다."
                )
            }
            Self::TryPyPy => tr!(
                "PyPy is often several times faster than CPython, and the judge offers it. Install a recent pypy3, and it will be tried here too.",
                "PyPy는 CPython보다 몇 배 빠른 경우가 많고 채점 서버에서도 고를 수 있습니다. 최신 pypy3를 설치하면 여기서도 함께 채점합니다."
            ),
            Self::SmallCasesLeftOut(count) => {
                let seconds = SMALL_CASES_TIME.as_secs();
                tr!(
                    "It is slow even on small grids, so the small cases stopped after {seconds} s. Those that catch most mistakes ran first, and {count} were not run. A rare fault may have been missed.",
                    "작은 격자에서도 오래 걸려서, 오답을 잘 잡는 케이스부터 {seconds}초 동안만 실행했고 {count}개는 실행하지 못했습니다. 드문 오류는 놓쳤을 수 있습니다."
                )
            }
            Self::Unrepeated(failed) => {
                let (case, did) = (&failed.case.name, failed.attempt.to_string());
                let expected = failed.case.answer;
                tr!(
                    "Once, in a process that is reused between cases, it {did} on {case}, where the answer is {expected}. That never happened again in a new process, so either the reuse caused it, or the program's results vary.",
                    "여러 케이스에 재사용하는 프로세스에서 한 번, 정답이 {expected}인 {case}에서 {did}. 새 프로세스에서는 재현되지 않았습니다. 프로세스를 재사용한 탓이거나 결과가 실행마다 다를 수 있습니다."
                )
            }
            Self::StrayAccess(clue, size) => {
                let (seen, line) =
                    (clue.observation.to_string(), clue.line.unwrap_or_default());
                tr!(
                    "At line {line}, on a {size} grid: {seen} That changed no answer here, but may with another compiler.",
                    "{size} 격자에서 {line}번째 줄: {seen} 여기서는 답이 달라지지 않았지만, 컴파일러가 다르면 달라질 수 있습니다."
                )
            }
            Self::LargeCasesLeftOut => tr!(
                "--quick left out the large cases, which test speed, memory and the largest grids. Judge without it before you submit.",
                "--quick 옵션 때문에 속도, 메모리, 최대 크기를 확인하는 큰 케이스는 건너뛰었습니다. 제출하기 전에 이 옵션 없이 채점해 보세요."
            ),
        })
    }
}

/// The code says it all in English. Korean readers know the verdict by its name.
fn headline(verdict: Verdict, result: &str) -> String {
    let code = verdict.code();
    match Locale::current() {
        Locale::English => format!("{code}  {result}"),
        Locale::Korean => format!("{code}  {verdict}: {result}"),
    }
}
