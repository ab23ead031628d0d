//! A program is held to what it uses itself, whatever the machine and the environment do.

use std::io;

use tetrobench_diagnose::{Crash, Timeout};
use tetrobench_locale::Locale;
use tetrobench_runner::process::{Ending, Exit, Invocation, Reply, RunError};

use super::*;

const LIMIT: Duration = Duration::from_millis(200);
const AMPLE: Duration = Duration::from_secs(60);

fn outcome_of(script: &str) -> Outcome {
    shell(script, Some(LIMIT)).attempt(&sample()).unwrap().outcome
}

fn timed_out(was_waiting: bool) -> Outcome {
    Outcome::TimedOut(Timeout { limit: LIMIT, was_waiting })
}

#[test]
fn spinning_is_told_from_sleeping() {
    assert_eq!(outcome_of("while :; do :; done"), timed_out(false));
    assert_eq!(outcome_of("sleep 600"), timed_out(true));
    assert_eq!(outcome_of("kill -STOP $$"), timed_out(true));
}

#[cfg(target_os = "linux")]
#[test]
fn the_time_of_children_counts() {
    assert_eq!(outcome_of("(while :; do :; done) & sleep 600"), timed_out(false));
}

#[cfg(target_os = "linux")]
#[test]
fn a_short_sleep_past_the_limit_is_no_time_out() {
    let attempt = shell("sleep 0.3; echo 7", Some(LIMIT)).attempt(&sample()).unwrap();
    assert_eq!(attempt.outcome, Outcome::Answer(7));
    assert!(attempt.elapsed > LIMIT && attempt.cpu_time.unwrap() < LIMIT, "{attempt:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_suspended_judge_goes_on_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let stopped = folder.path().join("stopped");
    // The first run stops the judge and itself, as Ctrl-Z would stop a whole tree.
    let script = format!(
        "if mkdir {stopped:?}; then
            judge=$(cut -d' ' -f4 /proc/$PPID/stat); echo $judge $$ > {stopped:?}/pids; kill -STOP $judge $$
        fi; exec {EXECUTABLE:?} solve"
    );
    let mut judge = Command::new(EXECUTABLE);
    judge.args([
        "judge",
        "--time-limit",
        "0.2",
        "--cases",
        "fixtures/cases/sample-1.in",
        "--",
        "sh",
        "-c",
    ]);
    let mut judge = judge.arg(script).current_dir(root()).stdout(Stdio::null()).spawn().unwrap();
    let pids = || fs::read_to_string(stopped.join("pids")).unwrap_or_default();
    wait_until(|| pids().ends_with('\n') || judge.try_wait().unwrap().is_some());
    thread::sleep(Duration::from_millis(1500));
    let program = pids().split_whitespace().last().unwrap().to_owned();
    assert!(send_signal("CONT", program), "the program was killed while it was stopped");
    send_signal("CONT", judge.id());
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
fn exits_are_typed() {
    assert_eq!(outcome_of("exit 3"), Outcome::Crashed(Crash::Code(3)));
    assert_eq!(outcome_of("kill -KILL $$"), Outcome::Crashed(Crash::Named("SIGKILL".into())));
}

#[test]
fn a_runtime_that_is_refused_memory_is_over_the_limit() {
    let says = |stderr: &str, rest: &str| outcome_of(&format!("echo '{stderr}' >&2; {rest}"));
    let in_a_thread =
        r#"Exception in thread "Thread-0" java.lang.OutOfMemoryError: Java heap space"#;
    assert_eq!(says(in_a_thread, "echo 0"), Outcome::OutOfMemory);
    assert_eq!(says("MemoryError", "exit 1"), Outcome::OutOfMemory);
    assert_eq!(
        says("FATAL ERROR: JavaScript heap out of memory", "exit 134"),
        Outcome::OutOfMemory
    );
    assert_eq!(says("recovered from java.lang.OutOfMemoryError", "echo 7"), Outcome::Answer(7));
    assert!(matches!(says("NameError: MemoryError2", "exit 1"), Outcome::Crashed(_)));
}

#[test]
fn variables_are_removed_by_name_and_by_prefix() {
    let program = shell("echo ${CARGO_PKG_NAME-gone} ${HOME-gone} $CARGO_KEPT ${PATH+kept}", None);
    let invocation = Invocation {
        env: vec![("CARGO_KEPT".into(), "set".into())],
        env_remove: vec!["CARGO_*".into(), "HOME".into(), "PAT".into()],
        ..program.launcher().launch().invocation.clone()
    };
    let report = program.launcher().pool().run(&invocation, None, AMPLE, None).unwrap();
    assert_eq!(report.stdout, "gone gone set kept\n");
}

#[test]
fn a_program_that_cannot_start_is_an_error_in_either_language() {
    let program = Program::command(String::new(), vec!["./absent".into()], &build_options());
    let error: io::Error = Solution(program.unwrap()).attempt(&sample()).unwrap_err();
    assert!(matches!(RunError::of(&error), Some(RunError::CannotStart { .. })));
    assert_eq!(error.to_string(), "cannot run ./absent: it was not found");
    assert_has(&Locale::Korean.scope(|| error.to_string()), "찾을 수 없습니다");
}

#[test]
fn a_session_answers_until_its_child_ends() {
    let program = shell("read a; echo $a$a; echo more; read b; echo oops >&2; exit 3", None);
    let launcher = program.launcher();
    let mut session = launcher.pool().session(&launcher.launch().invocation, None, true).unwrap();
    let mut exchange = |bytes: &[u8]| session.exchange(bytes, AMPLE).unwrap();
    assert!(matches!(exchange(b"x\n"), Reply::Line(line) if line == "xx"));
    assert!(matches!(exchange(b""), Reply::Line(line) if line == "more"));
    let Reply::Ended(report) = exchange(b"y\n") else { panic!("the child has ended") };
    assert_eq!((report.ending, &*report.stderr), (Ending::Failure(Exit::Code(3)), "oops\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn time_after_the_input_leaves_out_what_came_before() {
    let attempt = |script: &str| shell(script, Some(AMPLE)).time_after_input(&sample()).unwrap();
    let start = std::time::Instant::now();
    let after = attempt("sleep 0.4; cat >/dev/null; sleep 0.1; echo 7; sleep 0.2").unwrap().elapsed;
    let around = start.elapsed() - after;
    assert!(
        after >= Duration::from_millis(100) && around >= Duration::from_millis(500),
        "{after:?}"
    );

    let defeating = [
        "echo 7",
        "echo 7; cat >/dev/null",
        "dd count=1 >/dev/null; sleep 0.2; echo 7",
        "cat >/dev/null; echo 7; exit 1",
    ];
    for script in defeating {
        assert!(attempt(script).is_none(), "{script}");
    }
}
