//! What `--baseline git:REV` is built from.
//!
//! Nothing is timed. The old header stops the compiler with `old code`, which shows that it was read.

use std::fs;
use std::os::unix::fs::symlink;

use super::*;

const OLD: &str = "#error old code\n";
/// Keeps a test short, since nothing is checked if nothing compiles.
const NEW: &str = "#error new code\n";
const INCLUDES: &str = "#include \"speed.h\"\n";

struct Repository(tempfile::TempDir);

impl Repository {
    /// With one commit.
    fn of(files: &[(&str, &str)]) -> Self {
        let repository = Self(folder_with(files));
        repository.git("init");
        repository.commit();
        repository
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn git(&self, line: &str) -> String {
        let settings =
            "user.name=a user.email=a@example.com commit.gpgsign=0 protocol.file.allow=always";
        let mut git = Command::new("git");
        git.args(settings.split(' ').flat_map(|it| ["-c", it]));
        git.args(line.split(' ')).current_dir(&self.0).exits(0).stdout
    }

    fn commit(&self) {
        self.git("add --all");
        self.git("commit --allow-empty -m next");
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn link(&self, name: &str, target: impl AsRef<Path>) {
        let _ = fs::remove_file(self.path(name));
        symlink(target, self.path(name)).unwrap();
    }

    fn compare(&self, flags: &str) -> Command {
        let line = "compare --runs 1 --size 4 --solver none --threads 1 --baseline git:HEAD^";
        let mut compare = tetrobench(&format!("{line} --format json --program {flags}"));
        compare.current_dir(&self.0);
        compare
    }

    #[track_caller]
    fn has_old_baseline(&self, flags: &str) {
        assert_is_old(&mut self.compare(flags));
    }

    #[track_caller]
    fn refuses(&self, flags: &str, words: &str) {
        assert_has(&self.compare(flags).exits(2).stderr, words);
    }
}

#[track_caller]
fn assert_is_old(compare: &mut Command) {
    let json = compare.exits(1).json();
    let output = json["cases"][0]["programs"][1]["compiler_output"].as_str().unwrap();
    assert!(output.contains("old code") && !output.contains("new code"), "{output}");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn links_lead_where_they_led_then() {
    let repository = Repository::of(&[
        ("a.c", INCLUDES),
        ("v1/b.c", OLD),
        ("v2/b.c", NEW),
        ("v1/speed.h", OLD),
        ("v2/speed.h", NEW),
        ("inc/speed.h", OLD),
    ]);
    repository.link("absolute", repository.path("inc"));
    for version in ["v1", "v2"] {
        repository.link("b.c", format!("{version}/b.c"));
        repository.link("current", version);
        repository.commit();
    }
    repository.write("inc/speed.h", NEW);
    let outside = tempfile::tempdir().unwrap();
    symlink(repository.path("current"), outside.path().join("link")).unwrap();
    for flags in ["b.c", "current/b.c", "a.c --build=-Icurrent", "a.c --build=-Iabsolute"] {
        repository.has_old_baseline(flags);
    }
    repository.has_old_baseline(&format!("a.c --build=-I{}/link", outside.path().display()));
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_submodule_is_at_its_old_commit_or_its_file_is_named() {
    let library = Repository::of(&[("speed.h", OLD), ("c.c", OLD)]);
    let repository = Repository::of(&[("a.c", INCLUDES), ("b.c", "#include \"lib/speed.h\"\n")]);
    repository.git(&format!("submodule add file://{} lib", library.0.path().display()));
    repository.commit();
    for _ in 0..2 {
        library.write("speed.h", NEW);
        library.write("c.c", NEW);
        library.commit();
    }
    repository.git("-C lib pull");
    repository.commit();
    for flags in ["a.c --build=-Ilib", "b.c", "lib/c.c"] {
        repository.has_old_baseline(flags);
    }

    let shallow = Repository(tempfile::tempdir().unwrap());
    let source = repository.0.path().display();
    shallow.git(&format!("clone --recurse-submodules --shallow-submodules {source} ."));
    for flags in ["a.c --build=-Ilib", "b.c"] {
        shallow.refuses(flags, "the old lib/speed.h, because the submodule lib lacks");
    }
    repository.git("mv lib moved");
    repository.has_old_baseline("b.c");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_file_of_today_is_never_part_of_the_baseline() {
    let repository =
        Repository::of(&[("a.c", INCLUDES), ("my inc/speed.h", OLD), ("list", "-I'my inc'")]);
    let header = repository.path("my inc/speed.h");
    repository.write("absolute.c", &format!("#include {header:?}\n"));
    repository.write("absolute.rs", &format!("include!({:?});", repository.path("a.c")));
    repository.commit();
    repository.commit();
    repository.write("my inc/speed.h", "");
    fs::create_dir(repository.path("made")).unwrap();
    repository.write("made/speed.h", "");
    repository.write("made/helper.c", "");
    for (flags, file) in [
        ("absolute.c", "my inc/speed.h"),
        ("absolute.rs", "a.c"),
        ("a.c --build=-Imade", "made/speed.h"),
        ("a.c --build=-includemade/helper.c", "made/helper.c"),
    ] {
        repository.refuses(flags, &format!("would use today's {file}"));
    }
    let mut listed = repository.compare("a.c --build");
    assert_has(&listed.arg("cc @list").exits(2).stderr, "today's my inc/speed.h");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_header_whose_name_a_macro_makes_up_is_found() {
    let source = "#define TEXT(x) #x\n#define NAME(x) TEXT(spe##x.h)\n#include NAME(ed)\n";
    let repository = Repository::of(&[("a.c", source), ("speed.h", OLD)]);
    repository.write("speed.h", NEW);
    repository.commit();
    repository.has_old_baseline("a.c");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_renamed_file_is_raced_against_its_old_self_with_its_old_headers() {
    let source = "#include \"beside.h\"\n";
    let repository = Repository::of(&[
        ("old dir/a.c", source),
        ("old dir/beside.h", INCLUDES),
        ("inc/speed.h", OLD),
    ]);
    fs::rename(repository.path("old dir"), repository.path("src")).unwrap();
    repository.write("inc/speed.h", NEW);
    repository.commit();
    repository.has_old_baseline("src/a.c --build=-Iinc");
    assert_has(&repository.compare("src/a.c").exits(1).stderr, "was called old dir/a.c at HEAD^");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_blobless_clone_fetches_only_what_is_included_and_is_left_as_it_was() {
    let origin = Repository::of(&[("a.c", INCLUDES)]);
    for text in [OLD, NEW] {
        origin.write("speed.h", text);
        (0..20).for_each(|it| origin.write(&format!("other{it}.h"), &format!("{text}{it}")));
        origin.commit();
    }
    origin.git("config uploadpack.allowFilter true");
    let clone = Repository(tempfile::tempdir().unwrap());
    clone.git(&format!("clone --filter=blob:none file://{} .", origin.0.path().display()));
    let state = || {
        let entries = walkdir::WalkDir::new(&clone.0).sort_by_file_name().into_iter().flatten();
        Vec::from_iter(
            entries.map(|it| (it.metadata().unwrap().modified().unwrap(), it.into_path())),
        )
    };
    let (before, trace) = (state(), origin.path("trace"));
    assert_is_old(clone.compare("a.c").env("GIT_TRACE_PACKET", &trace));
    assert_eq!(fs::read_to_string(trace).unwrap().matches("fetch> want").count(), 1);
    assert_eq!(state(), before);

    clone.git("remote set-url origin nowhere");
    clone.refuses("a.c", "cannot get speed.h");
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_signal_during_the_checkout_leaves_nothing_and_blames_nobody() {
    use std::os::unix::process::CommandExt;

    let repository = Repository::of(&[("a.c", OLD)]);
    repository.commit();
    let started = repository.path("started");
    repository.write(".git/info/attributes", "a.c filter=slow");
    let filter = format!("[filter \"slow\"]\nsmudge = touch {} && sleep 60\n", started.display());
    repository.write(
        ".git/config",
        &(fs::read_to_string(repository.path(".git/config")).unwrap() + &filter),
    );
    // A terminal sends Ctrl-C to the whole group.
    for (signal, group) in [("-TERM", ""), ("-INT", "-")] {
        let temporary = tempfile::tempdir().unwrap();
        let mut compare = std::process::Command::new(EXECUTABLE);
        compare
            .args("compare --program a.c --baseline git:HEAD^".split(' '))
            .current_dir(&repository.0);
        compare.env("TMPDIR", temporary.path()).stderr(std::process::Stdio::piped());
        let mut child = compare.process_group(0).spawn().unwrap();
        while fs::remove_file(&started).is_err() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        Command::new("kill").args([signal, "--", &format!("{group}{}", child.id())]).exits(0);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(130), &[][..]));
        assert_eq!(files_in(temporary.path()), Vec::<PathBuf>::new());
    }
}
