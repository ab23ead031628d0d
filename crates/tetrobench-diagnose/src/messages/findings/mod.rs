//! What each finding says. A sentence states what was seen, and no more.

mod hints;
mod methods;
mod places;
mod speed;

use std::fmt;

use tetrobench_core::{SHAPES, Shape, Size, reference_answer};
use tetrobench_locale::tr;
use tetrobench_locale::units::counted;

use self::places::names;
use crate::probes::finding::{
    Cause, Clutter, Evidence, Finding, Flaw, Layout, Probing, RunResult, SizeStep,
};

/// How much of a program's output a sentence quotes.
const MOST_QUOTED: usize = 40;

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::MissingShapes { shapes, is_partial: false, .. } => missing_shapes(shapes),
            Self::MissingShapes { shapes, .. } => {
                let missing = missing_shapes(shapes);
                tr!(
                    "{missing} The tests were stopped early, so more may be missing.",
                    "{missing} 시험이 중간에 끝났으므로 빠진 모양이 더 있을 수 있습니다."
                )
            }
            Self::MissedPlacements { misses, .. } => places::describe(misses),
            Self::IllegalCells { evidence, answer, flaw, cause } => {
                let sum = illegal_sum(evidence, *answer, flaw);
                let cols = evidence.grid.size().cols();
                match cause {
                    Some(Cause::RowRunsOn) => tr!(
                        "{sum} At M = {cols}, a row runs into the next.",
                        "{sum} M = {cols}일 때 한 행의 끝이 다음 행의 처음으로 이어집니다."
                    ),
                    Some(Cause::WrapsRound) => tr!(
                        "{sum} It wraps round from one edge to the opposite one.",
                        "{sum} 한쪽 가장자리가 반대쪽 가장자리로 이어집니다."
                    ),
                    _ => sum,
                }
            }
            Self::NotASum { rise, doubled_rise, .. } => tr!(
                "Its answer is not a sum of cells: raising the marked cell by 1 raises it by {rise}, and by {doubled_rise} once every cell is doubled.",
                "출력이 칸의 합이 아닙니다. 표시한 칸을 1 올리면 출력이 {rise}만큼 커지고, 모든 칸을 두 배로 만든 뒤에는 {doubled_rise}만큼 커집니다."
            ),
            Self::NonSquare { oblongs, .. } => {
                let sentence = |oblong: &Size| {
                    let (short, long) = (oblong.rows().min(oblong.cols()), oblong.rows().max(oblong.cols()));
                    tr!(
                        "It finds a shape on {short}x{short} and {long}x{long} grids, but gets the same shape wrong on {oblong}.",
                        "{short}x{short}, {long}x{long} 격자에서는 찾는 모양을 {oblong} 격자에서는 틀립니다."
                    )
                };
                let others = oblongs.iter().skip(1).map(|oblong| {
                    tr!(" It is wrong on {oblong} too.", " {oblong} 격자에서도 틀립니다.")
                });
                oblongs.first().map(sentence).into_iter().chain(others).collect()
            }
            Self::Misread(layout) => layout.to_string(),
            Self::SizeLimit { steps, .. } => {
                steps.iter().map(|step| step.to_string()).collect::<Vec<_>>().join(" ")
            }
            Self::ValueLimit { largest, .. } => {
                let next = largest + 1;
                tr!(
                    "It is right on a grid of {largest}s, and wrong on a grid of {next}s.",
                    "모든 칸이 {largest}인 격자에서는 맞고, 모든 칸이 {next}인 격자에서는 틀립니다."
                )
            }
            Self::IncompleteSearch { .. } => tr!(
                "It misses the marked placement on this grid, but finds the same placement when the values are different.",
                "표시한 자리를 이 격자에서는 놓치지만, 값이 다른 격자에서는 같은 자리를 찾아냅니다."
            ),
            Self::Floor(floor) => tr!(
                "It answered {floor} on every grid tried whose right answer is less.",
                "정답이 {floor}보다 작은 격자에서는 시험할 때마다 출력이 {floor}입니다."
            ),
            Self::OffBy(more @ 0..) => tr!(
                "Its answer was too high by exactly {more} on every grid tried.",
                "시험한 모든 격자에서 출력이 정답보다 정확히 {more}만큼 큽니다."
            ),
            Self::OffBy(difference) => {
                let less = difference.unsigned_abs();
                tr!(
                    "Its answer was too low by exactly {less} on every grid tried.",
                    "시험한 모든 격자에서 출력이 정답보다 정확히 {less}만큼 작습니다."
                )
            }
            Self::IgnoresInput(answer) => tr!(
                "It answered {answer} on every grid tried, whatever the size and the values.",
                "크기와 값에 상관없이 시험한 모든 격자에서 출력이 {answer}입니다."
            ),
            Self::ExtraOutput { expected, output, clutter } => {
                extra_output(*expected, output, *clutter)
            }
            Self::NoOutput { .. } => tr!(
                "It printed nothing to standard output on any grid tried.",
                "시험한 모든 격자에서 표준 출력에 아무것도 출력하지 않았습니다."
            ),
            Self::AlwaysCrashes => tr!(
                "It crashed on every grid tried, even a 4x4 grid of 1s.",
                "모든 칸이 1인 4x4 격자를 비롯해 시험한 모든 격자에서 비정상 종료했습니다."
            ),
            Self::TooSlow { size, limit, slowness } => {
                speed::describe(*size, *limit, *slowness)
            }
            Self::Flaky { size, results } => {
                let [first, second] = results.map(|result| result.to_string());
                tr!(
                    "One {size} grid gave {first} on one run and {second} on another.",
                    "같은 {size} 격자인데 실행할 때마다 결과가 다릅니다. 한 번은 {first}, 다른 한 번은 {second}입니다."
                )
            }
            Self::Unexplained(probing) => probing.to_string(),
            Self::WrongMethod { evidence, cause, grids, wrong } => {
                methods::describe(evidence, *cause, *grids, *wrong)
            }
            Self::ExitCode { code } => tr!(
                "It prints the right answer, but then ends with exit code {code}.",
                "정답을 출력하지만 종료 코드가 {code}입니다."
            ),
        })
    }
}

fn missing_shapes(shapes: &[Shape]) -> String {
    let (count, names) = (shapes.len(), names(shapes));
    match count {
        1 => tr!(
            "It never counts this shape: {names}.",
            "이 모양을 어디에 놓아도 찾지 못합니다: {names}."
        ),
        4 if shapes.iter().all(|shape| shape.is_t()) => tr!(
            "It never counts these 4 shapes: {names}.",
            "ㅗ 모양 4가지를 어디에 놓아도 찾지 못합니다: {names}."
        ),
        _ if count == SHAPES.len() => tr!(
            "It never adds up all four cells of any of the 19 shapes.",
            "19가지 모양 중 어느 것도 네 칸을 모두 더하지 못합니다."
        ),
        _ => tr!(
            "It never counts these {count} shapes: {names}.",
            "다음 {count}가지 모양을 어디에 놓아도 찾지 못합니다: {names}."
        ),
    }
}

fn illegal_sum(evidence: &Evidence, answer: i64, flaw: &Flaw) -> String {
    let verdict = if answer > reference_answer(evidence.grid.view()).into() {
        tr!("Its answer {answer} is too high", "이 격자에서 출력한 값({answer})이 정답보다 큽니다")
    } else {
        tr!("Its answer {answer} is too low", "이 격자에서 출력한 값({answer})이 정답보다 작습니다")
    };
    let count = evidence.cells.len();
    match flaw {
        Flaw::Count if evidence.cells.windows(2).any(|pair| pair[0] == pair[1]) => tr!(
            "{verdict}: it adds up {count} values instead of four, and some cell more than once.",
            "{verdict}. 같은 칸을 여러 번 더해서, 네 개가 아니라 {count}개의 값을 더합니다."
        ),
        Flaw::Count => {
            let cells = counted(count, "cell");
            tr!(
                "{verdict}: it adds up {cells} instead of four.",
                "{verdict}. 네 칸이 아니라 {count}칸을 더합니다."
            )
        }
        Flaw::Repeated => tr!(
            "{verdict}: it adds up the same cell more than once.",
            "{verdict}. 같은 칸을 두 번 이상 더합니다."
        ),
        Flaw::Disconnected => tr!(
            "{verdict}: it adds up disconnected cells.",
            "{verdict}. 변으로 이어지지 않은 칸들을 더합니다."
        ),
        Flaw::Subtracts(cells) => {
            let place = |&(row, col): &(usize, usize)| {
                let (row, col) = (row + 1, col + 1);
                tr!("row {row}, column {col}", "{row}행 {col}열")
            };
            let places = cells.iter().map(place).collect::<Vec<_>>().join("; ");
            tr!(
                "{verdict}: it is the sum of the marked cells, minus the value at {places}.",
                "{verdict}. 표시한 칸의 합에서 {places}의 값을 뺀 값입니다."
            )
        }
        Flaw::Constant(constant) => tr!(
            "{verdict}: it is the sum of the marked cells and {constant}, a number that comes from no cell.",
            "{verdict}. 표시한 칸의 합에 어느 칸의 값도 아닌 수({constant})를 더한 값입니다."
        ),
    }
}

fn extra_output(expected: u32, output: &str, clutter: Clutter) -> String {
    // The end of the output is where the answer usually is.
    let cut = output.chars().count().saturating_sub(MOST_QUOTED);
    let end: String = output.chars().skip(cut).collect();
    let quoted = format!("{:?}", if cut > 0 { format!("...{end}") } else { end });
    match clutter {
        Clutter::DecimalPoint => tr!(
            "Where the answer is {expected}, it prints the right number with a decimal point: {quoted}.",
            "정답이 {expected}인 격자에서 값은 맞지만 소수점을 붙여 출력합니다: {quoted}."
        ),
        Clutter::Padding => tr!(
            "Where the answer is {expected}, it prints the right number with a sign or zeros in front: {quoted}.",
            "정답이 {expected}인 격자에서 값은 맞지만 앞에 부호나 0을 붙여 출력합니다: {quoted}."
        ),
        Clutter::Before => tr!(
            "Where the answer is {expected}, it prints the right number after other text: {quoted}.",
            "정답이 {expected}인 격자에서 값은 맞지만 그 앞에 다른 내용도 출력합니다: {quoted}."
        ),
        Clutter::Around => tr!(
            "Where the answer is {expected}, it prints the right number among other text: {quoted}.",
            "정답이 {expected}인 격자에서 정답과 함께 다른 내용도 출력합니다: {quoted}."
        ),
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::ShortRows => tr!(
                "It answers as if each row held M - 1 numbers, so that the rest slip into the next row.",
                "한 행에 수가 M - 1개인 것처럼 답합니다. 남은 수가 다음 행으로 밀립니다."
            ),
            Self::LongRows => tr!(
                "It answers as if each row held M + 1 numbers, so that it takes some from the next row.",
                "한 행에 수가 M + 1개인 것처럼 답합니다. 다음 행의 수를 당겨 옵니다."
            ),
            Self::SidesSwapped => tr!(
                "It answers as if the numbers made M rows of N, not N rows of M.",
                "N행 M열이 아니라 M행 N열인 것처럼 답합니다."
            ),
        })
    }
}

impl fmt::Display for SizeStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { right, wrong, text_bytes } = self;
        f.write_str(&match text_bytes {
            Some((line, input)) => tr!(
                "With long numbers it is right at {right} and wrong at {wrong}, where a line has {line} bytes and the whole input has {input}.",
                "자릿수가 많은 수로 채우면 {right} 격자에서는 맞고, 한 줄이 {line}바이트이고 입력 전체가 {input}바이트인 {wrong} 격자에서는 틀립니다."
            ),
            None => tr!(
                "With the best placement in the bottom right corner, it is right at {right} and wrong at {wrong}.",
                "최댓값이 오른쪽 아래 구석에 있을 때 {right} 격자에서는 맞고 {wrong} 격자에서는 틀립니다."
            ),
        })
    }
}

/// A noun phrase.
impl fmt::Display for RunResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Answer(answer) => answer.to_string(),
            Self::NoNumber => tr!("no number", "정수가 아닌 출력"),
            Self::Crash => tr!("a crash", "비정상 종료"),
            Self::TimeOut => tr!("a time-out", "시간 초과"),
            Self::OverLimit => tr!("too much memory or output", "메모리 초과나 출력 초과"),
        })
    }
}

impl fmt::Display for Probing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Complete => tr!(
                "The tests for known mistakes found none.",
                "알려진 실수를 모두 시험했지만 확인된 것이 없습니다."
            ),
            Self::CutShort => tr!(
                "The tests for known mistakes were stopped before they found one.",
                "원인을 확인하기 전에 시험이 중단되었습니다."
            ),
            Self::OtherMistakes => tr!(
                "The mistakes below are real, but none of them explains this counterexample.",
                "아래 실수들은 확인했지만, 이 반례가 틀리는 이유는 아닙니다."
            ),
            Self::NotRun => {
                tr!(
                    "The tests for known mistakes were not run.",
                    "알려진 실수가 있는지는 시험하지 않았습니다."
                )
            }
        })
    }
}
