//! The HTML pages, as a real browser lays them out.

use std::fs;

use super::*;

const BROWSERS: &[&str] = &["chromium", "chromium-browser", "google-chrome"];

/// Shows `page.html` in frames as wide as a phone and a desktop, and writes what is wrong there.
const INSPECTOR: &str = r#"<body onload="inspect()">
<iframe src="page.html" width="360"></iframe><iframe src="page.html" width="900"></iframe>
<script>
function inspect() {
  const faults = [];
  let marks = 0;
  for (const frame of document.querySelectorAll("iframe")) {
    const page = frame.contentDocument, root = page.documentElement;
    page.querySelectorAll("details").forEach(details => details.open = true);
    if (root.scrollWidth > root.clientWidth) faults.push(`scrolls sideways at ${frame.width}`);
    if (page.querySelector("script, img, link, b")) faults.push("has foreign markup");
    for (const cell of page.querySelectorAll("th, td")) {
      if (!/^\w{1,12}$/.test(cell.textContent)) continue;
      const word = page.createRange();
      word.selectNodeContents(cell);
      if (word.getClientRects().length > 1) faults.push(`breaks ${cell.textContent}`);
    }
    for (const link of page.querySelectorAll("a[download]")) {
      const file = new DOMParser().parseFromString(atob(link.href.split(",")[1]), "image/svg+xml");
      if (file.querySelector("parsererror") || !file.querySelector("path")) faults.push(`saves no ${link.download}`);
    }
    marks += page.querySelectorAll(".chart path").length;
    const labels = [...page.querySelectorAll("svg text")];
    const boxes = labels.flatMap(label => [...label.getClientRects()].map(box => ({ label, box })));
    for (const [index, a] of boxes.entries()) {
      if (a.box.left < 0 || a.box.right > root.clientWidth) faults.push(`cuts off ${a.label.textContent}`);
      for (const b of boxes.slice(0, index)) {
        const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
        const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
        if (across > 1 && down > 1) faults.push(`${a.label.textContent} overlaps ${b.label.textContent}`);
      }
    }
  }
  document.body.textContent = `faults: ${JSON.stringify(faults)}; charts: ${marks > 0}`;
}
</script>"#;

fn assert_is_legible(page: &str) {
    let folder = folder_with(&[("page.html", page), ("inspector.html", INSPECTOR)]);
    let mut browser =
        Command::new(BROWSERS.iter().find_map(|name| which::which(name).ok()).unwrap());
    browser.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
    ]);
    browser.args([
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--allow-file-access-from-files",
    ]);
    // Chromium refuses to start as root with its sandbox on.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path()).unwrap()) == 0 {
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    let shown = browser.arg("--dump-dom").arg(folder.path().join("inspector.html")).exits(0).stdout;
    assert_has(&shown, "faults: []; charts: true");
}

#[test]
#[ignore = "needs a browser"]
fn one_grid_with_a_failure_and_a_name_full_of_markup() {
    let name = if cfg!(unix) {
        "<b>a&b<img src=x> with a name that goes on and on and on.rs"
    } else {
        "a&b.rs"
    };
    let folder = folder_with(&[(name, &fixture("programs/right/pictures.rs"))]);
    let mut compare =
        tetrobench("compare --size 40 --runs 8 --solver simd,dfs,dfs-no-t --format html --program");
    let page = compare.arg(folder.path().join(name)).exits(1).stdout;
    for part in
        ["a&amp;b", "Samples", "The strategies", "missing-shape", "tetrobench compare --size 40"]
    {
        assert_has(&page, part);
    }
    assert!(!page.contains("http:") && !page.contains("https:"), "it needs no network");
    assert_is_legible(&page);
}

#[test]
#[ignore = "needs a browser"]
fn long_names_do_not_squeeze_a_sweeps_tables() {
    let line = "compare --size 10,100 --family uniform,checkerboard --runs 6 --format json";
    let run = tetrobench(line).exits(0).stdout;
    let long =
        |name: &str| format!("\"{name}_as_someone_might_name_the_file_of_a_final_version.cpp\"");
    let run = run.replace("\"table\"", &long("table")).replace("\"dfs\"", &long("dfs"));
    assert_is_legible(&tetrobench("report - --format html").write_stdin(run).exits(0).stdout);
}

#[test]
#[ignore = "needs a browser"]
fn a_sweep_in_korean() {
    let line = "compare --messages ko --size 8,30,90 --family uniform,spike --threads 1,2,3 --runs 6 --format html";
    let page = tetrobench(line).exits(0).stdout;
    for part in ["lang=\"ko\"", "칸당 시간: spike", "어떤 격자에서 누가 느려지나", "SVG로 저장"]
    {
        assert_has(&page, part);
    }
    assert_is_legible(&page);
}

#[test]
#[ignore = "needs a browser"]
fn a_wrong_function_beside_many_threads() {
    let wrong = "pub fn solve(cells: &[u16], _: usize, _: usize) -> u32 { cells[0].into() }";
    let folder = folder_with(&[("corner.rs", wrong)]);
    let mut compare = tetrobench(
        "compare --size 90 --runs 6 --solver classic --threads 1,2,4,16 --format html --function",
    );
    let page = compare.arg(folder.path().join("corner.rs")).exits(1).stdout;
    for part in ["What failed", "corner.rs returned", "WRONG", "why they differ"] {
        assert_has(&page, part);
    }
    assert!(!page.contains("Your search") && !page.contains("to beat"), "it has no rank");
    assert_is_legible(&page);
}
