use tetrobench_runner::toolchain::Source;
pub fn excerpt(_: &Source, _: &tetrobench_harness::internal::Clue) -> Vec<String> {
    vec![]
}
pub fn diff(_: &Source, _: &str) -> Vec<String> {
    vec![]
}
