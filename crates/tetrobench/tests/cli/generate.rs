use std::fs;

use super::*;

#[test]
fn a_seed_prints_the_grid_that_it_writes() {
    let folder = tempfile::tempdir().unwrap();
    tetrobench("generate --size 3x5 --min 0 --max 9 --seed 7 --count 2 --out")
        .arg(folder.path())
        .exits(0);
    let files = files_in(folder.path());
    let names: Vec<_> =
        files.iter().map(|file| file.file_name().unwrap().to_str().unwrap()).collect();
    assert_eq!(
        names,
        ["seed7.in", "seed7.out", "seed8.in", "seed8.out"]
            .map(|end| format!("uniform-3x5-0to9-{end}"))
    );

    let grid = tetrobench("generate --size 3x5 --min 0 --max 9 --seed 8").exits(0).stdout;
    assert_eq!(fs::read_to_string(&files[2]).unwrap(), grid);
    assert_eq!(
        fs::read_to_string(&files[3]).unwrap(),
        tetrobench("solve").write_stdin(grid).exits(0).stdout
    );
}

#[test]
fn a_differing_file_is_overwritten_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str, code| {
        tetrobench(&format!("generate --size 4 {flags} --out")).arg(folder.path()).exits(code)
    };
    generate("", 0);
    generate("", 0);
    let answer = &files_in(folder.path())[1];
    fs::write(answer, "mine").unwrap();

    assert_has(&generate("--count 5", 2).stderr, "--force");
    assert_eq!(
        (fs::read_to_string(answer).unwrap().as_str(), files_in(folder.path()).len()),
        ("mine", 2)
    );
    generate("--count 5 --force", 0);
    assert_eq!(files_in(folder.path()).len(), 10);
    tetrobench("compare --check-only").arg(folder.path()).exits(0);
}

#[test]
fn repeats_are_counted_truly() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |flags: &str| tetrobench(flags).arg("--out").arg(folder.path()).exits(0).stderr;
    assert_has(&generate("generate --size 6,6"), "1 case in");
    assert_has(
        &generate("generate --size 6 --family constant --count 3"),
        "2 of the 3 grids repeat",
    );
    assert!(!generate("generate --size 6 --count 3").contains("repeat"));
}

#[test]
fn it_works_where_no_thread_can_start() {
    let folder = tempfile::tempdir().unwrap();
    let mut generate = tetrobench("generate --size 6 --count 3 --out");
    // No system has room for such a stack.
    generate.env("RUST_MIN_STACK", (usize::MAX / 4).to_string()).arg(folder.path()).exits(0);
    assert_eq!(files_in(folder.path()).len(), 6);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let mut generate = std::process::Command::new(EXECUTABLE);
    generate.args("generate --size 200 --count 100000 --out".split(' ')).arg(folder.path());
    let mut child = generate.spawn().unwrap();
    let is_draft = |file: &PathBuf| file.file_name().unwrap().as_encoded_bytes()[0] == b'.';
    while !files_in(folder.path()).iter().any(is_draft) && child.try_wait().unwrap().is_none() {}
    Command::new("kill").args(["-INT", &child.id().to_string()]).exits(0);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!files_in(folder.path()).iter().any(is_draft));
}

#[test]
#[ignore = "it takes many seconds"]
fn the_suite_is_strictly_formatted_and_every_solver_passes_it() {
    let folder = tempfile::tempdir().unwrap();
    tetrobench("generate --suite stress --out").arg(folder.path()).exits(0);
    let files = files_in(folder.path());
    assert!(
        files
            .iter()
            .all(|file| ["in", "out"].map(Some).contains(&file.extension().unwrap().to_str()))
    );
    let printed = tetrobench("compare --check-only --strict").arg(folder.path()).exits(0);
    assert_has(&printed.stdout, &format!("on {} grids: every answer is right", files.len() / 2));
}

#[test]
fn impossible_requests_name_their_cause() {
    let requests = [
        ("generate --size 1x3", "no room"),
        ("generate --size 40000", "too large"),
        ("generate --size big", "rows x columns"),
        ("generate --min 9 --max 3", "--min 9 is above --max 3"),
        ("generate --max 16384", "16383"),
        ("generate --count 2", "--out"),
        ("generate --suite stress", "--out"),
        ("generate --size 6 --layout icpc", "--layout works only with --suite"),
        ("generate --size 6 --max-side 9", "--max-side works only with --suite"),
        ("generate --size 6 --out target/never.zip", "only with --suite"),
        ("generate --suite compact --max 1001 --out target/never", "from 9 to 1000"),
        ("audit fixtures/cases --max-side 3", "4..=500"),
        ("generate --family spik", "spike"),
        ("compare --solver tabel", "table"),
        ("compare --threads 0", "1..=1024"),
        ("compare --time-budget nan", "expected seconds"),
        ("compare --min-runs 9 --max-runs 7", "is above"),
        ("compare docs", "found no inputs"),
        ("solve fixtures", "folder"),
        ("compare fixtures/programs/wrong/no-t.py", "--program"),
        ("judge python3 main.py", "judge -- python3"),
        ("solve nowhere.in", "nowhere.in"),
    ];
    for (line, cause) in requests {
        assert_has(&tetrobench(line).exits(2).stderr, cause);
    }
}

#[test]
fn a_suite_is_never_mixed_with_what_is_left_of_another() {
    let big = format!("4 6\n{}", "1 1 1 1 1 1\n".repeat(4));
    for (layout, stale) in [
        ("pairs", "07-of-another-suite.out"),
        ("pairs", "mine.in"),
        ("icpc", "data/secret/67-decoys-9x9.desc"),
        ("icpc", "data/secret/group/mine.in"),
        ("icpc", "submissions/time_limit_exceeded/quadratic.py"),
    ] {
        let folder = folder_with(&[(stale, &big)]);
        let line =
            format!("generate --suite compact --layout {layout} --max-side 5 --force --out .");
        let told = tetrobench(&line).current_dir(&folder).exits(2).stderr;
        assert_has(&told.replace('\\', "/"), stale);
        assert!(files_in(&folder).len() == 1 && folder.path().join(stale).exists());
    }
    let folder = folder_with(&[("mine.in", &big), ("notes.md", "")]);
    let told =
        tetrobench("generate --suite compact --max-side 6 --out").arg(folder.path()).exits(0);
    assert_has(&told.stderr, "mine.in");
}

#[test]
fn a_zip_is_not_replaced_if_a_file_in_it_would_be_lost() {
    for mine in ["notes/mine.md", ".mine"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("set.zip");
        let generate = |code| {
            tetrobench("generate --suite compact --max-side 5 --force --out").arg(&path).exits(code)
        };
        let add = |name: &str| {
            let file = fs::File::options().read(true).write(true).open(&path).unwrap();
            let mut zip = zip::ZipWriter::new_append(file).unwrap();
            let options = zip::write::SimpleFileOptions::default();
            if name.ends_with('/') {
                zip.add_directory(name, options)
            } else {
                zip.start_file(name, options)
            }
            .unwrap();
            zip.finish().unwrap();
            fs::read(&path).unwrap()
        };
        generate(0);
        add("empty/");
        generate(0);
        let before = add(mine);
        assert_has(&generate(2).stderr, mine);
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn other_limits_or_tests_make_another_problem_and_python_names_its_version() {
    let uuids = [("compact", 5, 9), ("compact", 5, 10), ("compact", 6, 9), ("stress", 5, 9)].map(
        |(suite, side, max)| {
            let folder = tempfile::tempdir().unwrap();
            let line = format!(
                "generate --suite {suite} --layout icpc --max-side {side} --max {max} --out"
            );
            tetrobench(&line).arg(folder.path()).exits(0);
            let files =
                walkdir::WalkDir::new(&folder).into_iter().map(|it| it.unwrap().into_path());
            for script in files.filter(|it| it.extension() == Some("py".as_ref())) {
                assert!(
                    fs::read_to_string(script).unwrap().starts_with("#!/usr/bin/env python3\n")
                );
            }
            let yaml = fs::read_to_string(folder.path().join("problem.yaml")).unwrap();
            yaml.lines().find_map(|it| it.strip_prefix("uuid: ")).unwrap().to_owned()
        },
    );
    assert!(uuids.iter().all(|it| it.len() == 36));
    assert_eq!(std::collections::HashSet::from(uuids).len(), 4);
}
