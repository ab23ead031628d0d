//! Clap's own words, which it has only in English.

use clap::Error;
use clap::error::{ContextKind, ErrorKind};

/// What clap adds to the help that it is given.
const FRAME: &[(&str, &str)] = &[
    ("Usage:", "사용법:"),
    ("Commands:", "명령:"),
    ("Arguments:", "인자:"),
    ("Options:", "옵션:"),
    ("[OPTIONS]", "[옵션]"),
    (
        "Print this message or the help of the given subcommand(s)",
        "이 도움말이나 지정한 명령의 도움말을 출력합니다",
    ),
    ("Print help for the subcommand(s)", "지정한 명령의 도움말을 출력합니다"),
    ("Print help", "도움말을 출력합니다"),
    ("Print version", "버전을 출력합니다"),
    ("[default: ", "[기본값: "),
    ("[possible values: ", "[가능한 값: "),
    ("[aliases: ", "[별칭: "),
    ("[alias: ", "[별칭: "),
];

/// Takes help that is not yet wrapped, so that each phrase is whole.
pub fn korean_help(help: &str) -> String {
    FRAME.iter().fold(help.to_owned(), |help, (english, korean)| help.replace(english, korean))
}

pub fn korean_error(error: &Error) -> String {
    let part = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let (argument, value) = (part(ContextKind::InvalidArg), part(ContextKind::InvalidValue));
    let cause = match error.kind() {
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("{argument} 옵션에 값이 빠졌습니다.")
        }
        ErrorKind::InvalidValue => format!(
            "{argument}에 쓸 수 없는 값입니다: '{value}'. 가능한 값: {}.",
            part(ContextKind::ValidValue)
        ),
        ErrorKind::ValueValidation => {
            let why = std::error::Error::source(error).map(ToString::to_string).unwrap_or_default();
            format!("{argument}에 쓸 수 없는 값입니다: '{value}'. {why}.")
        }
        ErrorKind::UnknownArgument => format!("알 수 없는 인자입니다: '{argument}'."),
        ErrorKind::InvalidSubcommand => {
            format!("알 수 없는 명령입니다: '{}'.", part(ContextKind::InvalidSubcommand))
        }
        ErrorKind::MissingSubcommand => "명령을 지정해 주세요.".to_owned(),
        ErrorKind::MissingRequiredArgument => format!("필요한 인자가 빠졌습니다: {argument}."),
        ErrorKind::ArgumentConflict if argument == part(ContextKind::PriorArg) => {
            format!("한 번만 쓸 수 있는 인자입니다: {argument}.")
        }
        ErrorKind::ArgumentConflict => {
            format!("함께 쓸 수 없는 인자입니다: {argument}, {}.", part(ContextKind::PriorArg))
        }
        _ => format!("인자가 올바르지 않습니다: {argument} {value}."),
    };
    let suggestions =
        [ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand, ContextKind::SuggestedValue];
    let similar = suggestions.map(part).concat();
    let similar = if similar.is_empty() { similar } else { format!(" 비슷한 것: {similar}.") };
    format!("{cause}{similar} 자세한 사용법은 --help 옵션으로 볼 수 있습니다.")
}
