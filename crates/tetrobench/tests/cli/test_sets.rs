//! Sets of tests, as judges lay them out.

use std::fs;
use std::io::Write;

use zip::write::SimpleFileOptions;

use super::*;

/// An input and its answer, with `#` for the test's number.
const LAYOUTS: [(&str, &str); 13] = [
    ("#.in", "#.out"),
    ("in/#.in", "out/#.out"),
    ("in/#.txt", "out/#.txt"),
    ("input/input0#.txt", "output/output0#.txt"),
    ("input#.txt", "output#.txt"),
    ("input/input#.txt", "output/input#.txt"),
    ("test_input/case_#.txt", "expected/case-#.txt"),
    ("tests/0#", "tests/0#.a"),
    ("TEST#.INP", "TEST#.OUT"),
    ("Test0#/task.inp", "Test0#/TASK.OUT"),
    ("task.in.#a", "task.out.#a"),
    ("data/secret/group1/tiny-0#.in", "data/secret/group1/tiny-0#.ans"),
    ("입력#.txt", "정답#.txt"),
];

/// The first two samples, and the same as `set.zip`. The second's answer is 20.
fn set_in((input, answer): (&str, &str), second_answer: &str) -> tempfile::TempDir {
    let (folder, options) = (tempfile::tempdir().unwrap(), SimpleFileOptions::default());
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("set.zip")).unwrap());
    for (number, stored) in [("1", "19\n"), ("2", second_answer)] {
        let grid = fixture(&format!("cases/sample-{number}.in"));
        for (name, text) in [(input, &*grid), (answer, stored)] {
            let name = format!("set/{}", name.replace('#', number));
            let path = folder.path().join(&name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
            for name in [format!("__MACOSX/{name}"), name] {
                zip.start_file(name, options).unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
        }
    }
    zip.finish().unwrap();
    folder
}

#[track_caller]
fn printed(line: &str, folder: &tempfile::TempDir, code: i32) -> String {
    let printed = tetrobench(line).current_dir(folder.path()).exits(code);
    (printed.stdout + &printed.stderr).replace('\n', " ").replace('\\', "/")
}

const CHECK: &str = "compare --check-only --solver table --threads 1";

#[test]
fn a_wrong_answer_is_found_in_every_layout_and_in_its_zip() {
    for layout in LAYOUTS {
        let (wrong, right) = (set_in(layout, "21\n"), set_in(layout, "20\n"));
        for set in ["set", "set.zip"] {
            let told = printed(&format!("{CHECK} {set}"), &wrong, 1);
            assert_has(&told, &format!("{} holds \"21\"", layout.1.replace('#', "2")));
            let told = printed(&format!("{CHECK} {set}"), &right, 0);
            assert_has(&told, "stored answers of 2 of 2 cases");
            assert!(!told.contains("skipped") && !told.contains("warning"), "{told}");
        }
    }
}

#[test]
fn a_set_is_filled_in_its_own_layout_and_within_its_own_limits() {
    for layout in LAYOUTS {
        let folder = set_in(layout, "20\n");
        let path = |name: &str, number| folder.path().join("set").join(name.replace('#', number));
        fs::remove_file(path(layout.1, "1")).unwrap();
        printed("audit set --max-side 10 --max 9 --fill set", &folder, 1);
        let told = printed("audit set --max-side 10 --max 9", &folder, 0);
        assert_has(&told, "not counted: byte-cells, three-digits, 16-bit-index");
        assert!(!told.contains("No answer") && !told.contains("skipped"), "{told}");
        let answers = ["1", "2"].map(|it| fs::read_to_string(path(layout.1, it)).unwrap());
        assert_eq!(answers, ["19\n", "20\n"]);
        assert!(path(layout.0, "3").exists() && path(layout.1, "3").exists(), "{layout:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn judge_runs_nothing_outside_the_limits() {
    let folder = set_in(LAYOUTS[2], "20\n");
    let log = folder.path().join("outside");
    let program = format!(
        "rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
if str(rows) not in '4 5 6 7 8 9 10'.split() or len(grid[0]) > 10 or len(str(max(map(max, grid)))) > 1:
    open({log:?}, 'w').close()
"
    );
    let search = include_str!("../../src/icpc/submissions/accepted/pictures.py");
    let search = search.lines().filter(|line| !line.contains("input()"));
    let right = program + &search.collect::<Vec<_>>().join("\n");
    fs::write(folder.path().join("right.py"), &right).unwrap();
    fs::write(folder.path().join("wrong.py"), right.replace("len(lines) + 1", "len(lines) + 0"))
        .unwrap();
    let judge =
        |what: &str, code| printed(&format!("judge --max-side 10 --max 9 {what}"), &folder, code);

    assert_has(&judge("--cases set.zip wrong.py", 1), "row");
    assert!(!log.exists());
    fs::write(folder.path().join("ten.in"), format!("4 4\n{}", "10 1 1 1\n".repeat(4))).unwrap();
    assert_has(&judge("--cases ten.in right.py", 2), "sides 4 to 10, values 1 to 9");
    printed("judge --cases ten.in right.py", &folder, 0);
    assert!(log.exists());
}

#[test]
fn what_is_left_over_is_named() {
    let grid = &fixture("cases/sample-1.in");
    let folder = folder_with(&[
        ("in/1.in", grid),
        ("in/2.in", grid),
        ("out/1.out", "19"),
        ("out/3.out", "19"),
        ("in/notes.md", ""),
        ("notes-in-korean.txt", ""),
        ("1", "a compiled program"),
    ]);
    let told = printed(&format!("{CHECK} ."), &folder, 0);
    for words in ["of 1 of 2 cases", "./out/3.out", "./1, ./notes-in-korean.txt, ./in/notes.md"] {
        assert_has(&told, words);
    }
    assert_has(&printed(&format!("{CHECK} in out"), &folder, 0), "of 1 of 2 cases");
    assert_has(&printed(&format!("{CHECK} out"), &folder, 2), "found no inputs");
}

#[test]
fn an_ambiguous_pairing_is_refused_unless_each_answer_is_beside_its_input() {
    let [first, second] = &["1", "2"].map(|number| fixture(&format!("cases/sample-{number}.in")));
    let two_answers = [("in/1.in", &**first), ("in/1.out", "19"), ("out/1.out", "20")];
    let two_inputs = [("in/1.in", &**first), ("input/1.in", second), ("out/1.out", "19")];
    for files in [two_answers, two_inputs] {
        let told = printed(&format!("{CHECK} ."), &folder_with(&files), 2);
        assert_has(&told, "cannot tell which answer");
        files.iter().for_each(|(name, _)| assert_has(&told, name));
    }
    let beside = [("a-1.in", &**first), ("a-1.out", "19"), ("a_1.in", second), ("a_1.out", "20")];
    assert_has(&printed(&format!("{CHECK} ."), &folder_with(&beside), 0), "of 2 of 2 cases");
}

#[test]
fn a_damaged_zip_or_one_that_claims_to_be_huge_is_refused() {
    let folder = set_in(LAYOUTS[0], "20\n");
    let path = folder.path().join("set.zip");
    let mut bytes = fs::read(&path).unwrap();
    // The unpacked size, in the first entry of the central directory.
    let at = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap() + 24;
    bytes[at..at + 4].copy_from_slice(&(300_u32 << 20).to_le_bytes());
    fs::write(&path, &bytes).unwrap();
    assert_has(&printed("audit set.zip", &folder, 2), "over 256 MB");
    fs::write(&path, &bytes[..at]).unwrap();
    assert_has(&printed("audit set.zip", &folder, 2), "set.zip: cannot unpack it");
}

#[test]
fn a_set_whose_answers_pair_with_no_input_does_not_pass() {
    let grid = fixture("cases/sample-3.in");
    let folder = folder_with(&[("questions/q1.txt", &grid), ("answers/a1.txt", "6\n")]);
    let printed = tetrobench(CHECK).arg(folder.path()).exits(2);
    assert_has(&printed.stderr, "cannot tell which inputs these answers belong to");
}

#[test]
fn new_tests_never_go_among_the_samples() {
    let [first, second] = &["1", "2"].map(|number| fixture(&format!("cases/sample-{number}.in")));
    // A sample and its answer; an input that has none; files that must appear; and their folder.
    for (sample, unanswered, expected, named) in [
        (
            ["data/sample/1.in", "data/sample/1.ans"],
            "data/secret/1.in",
            ["data/secret/1.ans", "data/secret/2.ans"],
            "data/secret",
        ),
        (["sample/1.in", "sample/1.out"], "hidden/7.in", ["hidden/7.out", "hidden/8.in"], "hidden"),
        (
            ["in/examples/1.txt", "out/examples/1.txt"],
            "in/all/1.txt",
            ["out/all/1.txt", "in/all/2.txt"],
            "",
        ),
        (
            ["예제/input1.txt", "예제/output1.txt"],
            "채점/input1.txt",
            ["채점/output1.txt", "채점/input2.txt"],
            "채점",
        ),
        (
            ["samples/1.in", "samples/1.ans"],
            "samples/2.in",
            ["samples/2.ans", "secret/3.ans"],
            "secret",
        ),
        (["sample1.in", "sample1.ans"], "sample2.in", ["sample2.ans", "secret3.in"], ""),
        (
            ["SampleTests/1.in", "SampleTests/1.ans"],
            "Main/1.in",
            ["Main/1.ans", "Main/2.in"],
            "Main",
        ),
        (
            ["예제들/1.in", "예제들/1.ans"],
            "비공개용/1.in",
            ["비공개용/1.ans", "비공개용/2.in"],
            "비공개용",
        ),
        (
            ["mysample/1.in", "mysample/1.ans"],
            "mysample/2.in",
            ["mysample/2.ans", "secret/3.in"],
            "secret",
        ),
    ] {
        let folder = folder_with(&[(sample[0], first), (sample[1], "19"), (unanswered, second)]);
        let told = printed("audit . --max-side 6 --max 9 --fill .", &folder, 1);
        assert_has(&told, &format!("cases in {} ", format!("./{named}").trim_end_matches('/')));
        assert!(expected.iter().all(|it| folder.path().join(it).exists()), "{expected:?}: {told}");
        let json = tetrobench("audit . --max-side 6 --max 9 --format json")
            .current_dir(&folder)
            .exits(0)
            .json();
        let cases = json["cases"].as_array().unwrap();
        assert!(cases.iter().all(|it| it["flaws"][0].is_null()), "{cases:?}");
        let is_public = |file: &&str| file.contains("ample") || file.contains("예제");
        let mut public = cases.iter().map(|it| it["file"].as_str().unwrap()).filter(is_public);
        assert!(
            public.all(|it| [sample[0], unanswered].iter().any(|old| Path::new(it).ends_with(old)))
        );
    }
    for name in ["sample", "examples/in", "publictests", "SampleData", "예제입력", "예제들"]
    {
        let folder = folder_with(&[(&format!("{name}/1.in"), first)]);
        let told = printed(&format!("audit . --max-side 6 --fill {name}"), &folder, 2);
        assert_has(&told, "would be published");
        assert_eq!(files_in(folder.path().join(name)).len(), 1);
    }
}

/// `set.zip`, whose names may be any bytes. The writer would refuse them, so they are put in afterwards.
fn zip_of(files: &[(&[u8], &str)]) -> tempfile::TempDir {
    let stand_in =
        |number: usize| ((b'Q' + number as u8) as char).to_string().repeat(files[number].0.len());
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (number, (_, text)) in files.iter().enumerate() {
        zip.start_file(stand_in(number), SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for (number, (name, _)) in files.iter().enumerate() {
        while let Some(at) =
            bytes.windows(name.len()).rposition(|it| it == stand_in(number).as_bytes())
        {
            bytes[at..at + name.len()].copy_from_slice(name);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("set.zip"), bytes).unwrap();
    folder
}

#[test]
fn a_zip_with_one_name_twice_is_refused() {
    let grid = &fixture("cases/sample-1.in");
    for twin in ["a/1.out", "./a/1.out", "a\\1.out"] {
        let folder = zip_of(&[(b"a/1.in", grid), (b"a/1.out", "99"), (twin.as_bytes(), "19")]);
        assert_has(&printed(&format!("{CHECK} set.zip"), &folder, 2), "two files named a/1.out");
    }
}

#[test]
fn korean_names_from_macos_are_read_and_those_from_windows_are_explained() {
    use unicode_normalization::UnicodeNormalization;

    let (grid, names) = (&fixture("cases/sample-1.in"), ["입력/1.txt", "출력/1.txt"]);
    let [input, answer] = names.map(|it| String::from_iter(it.nfd()));
    let folder = zip_of(&[(input.as_bytes(), grid), (answer.as_bytes(), "18")]);
    assert_has(&printed(&format!("{CHECK} set.zip"), &folder, 1), "holds \"18\"");
    let [input, answer] = names.map(|it| encoding_rs::EUC_KR.encode(it).0);
    let folder = zip_of(&[(&input, grid), (&answer, "19")]);
    assert_has(&printed(&format!("{CHECK} set.zip"), &folder, 2), "CP949");
}
