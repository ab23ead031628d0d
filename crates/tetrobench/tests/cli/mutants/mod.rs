//! Findings, lines and edits for faults that nobody chose. `scripts/mutants.sh` runs many more.

mod claims;
mod lines;
mod mutate;
mod witness;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use tetrobench_cases::compact_suite;
use tetrobench_diagnose::Finding;
use tetrobench_diagnose::check::{Scope, Trial, first_failure, search};
use tetrobench_judge::explanation::{Explanation, explain_solution};
use tetrobench_judge::line_search::find_lines;
use tetrobench_judge::suggest::{SUGGEST_BUDGET, Suggestion, suggest};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;
use tetrobench_runner::source::Source;

use super::*;
use mutate::{Change, Mutant};
use witness::{Witness, right_answer};

const ORIGINALS: &str = "fixtures/programs/to-mutate";

struct Sample {
    seed: u64,
    /// How many wrong mutants to take of each program.
    wrong: usize,
    /// For how many of those with one token changed to ask for an edit.
    edited: usize,
}

#[derive(Default)]
struct Figures {
    wrong: usize,
    explained: usize,
    /// How many were shown any line, and how many the changed one.
    with_lines: usize,
    with_own_line: usize,
    /// How many fail a case of the compact suite.
    fail_compact: usize,
    false_claims: Vec<String>,
    /// For each search for an edit: whether it found one, and how long it took.
    edits: Vec<(bool, Duration)>,
}

#[test]
#[ignore = "needs a C++ compiler, a JDK and Python"]
fn mutants_are_told_nothing_false() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let sample = Sample {
        seed: number("SEED", 1) as u64,
        wrong: number("WRONG", 1),
        edited: number("EDITED", 0),
    };
    let programs = std::env::var("PROGRAMS")
        .map_or(files_in(ORIGINALS), |list| list.lines().map(|file| root().join(file)).collect());
    let mut figures = Figures::default();
    programs.iter().for_each(|file| figures.add(file, &sample));

    let Figures { wrong, explained, with_lines, with_own_line, fail_compact, false_claims, edits } =
        &mut figures;
    println!(
        "{with_lines} got lines, {with_own_line} their own; the compact suite rejects {fail_compact}"
    );
    println!("{wrong} wrong mutants, {explained} explained, {} false claims", false_claims.len());
    edits.sort_by_key(|&(_, time)| time);
    let found = edits.iter().filter(|(is_found, _)| *is_found).count();
    if let Some((_, median)) = edits.get(edits.len() / 2) {
        println!("{found} edits found in {} searches, whose median is {median:.1?}", edits.len());
    }
    assert_eq!(*false_claims, [""; 0]);
    assert!(*wrong >= programs.len());
    // Each share is far enough below the manual's figure for a sample of a dozen to reach it.
    let shares = [
        ("explained", *explained, *wrong, 80),
        ("shown a line", *with_lines, *wrong, 65),
        ("shown the changed line", *with_own_line, *wrong, 33),
        ("rejected by the compact suite", *fail_compact, *wrong, 80),
        ("given an edit", found, edits.len(), 75),
    ];
    for (what, count, of, percent) in shares {
        assert!(100 * count >= percent * of, "only {count} of {of} were {what}");
    }
    assert_eq!(edits.is_empty(), sample.edited == 0, "no edit was looked for");
}

impl Figures {
    fn add(&mut self, file: &Path, sample: &Sample) {
        let original = Source::read(file).unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(sample.seed ^ original.text.len() as u64);
        let mut sites = mutate::sites(&original.text, file.extension().unwrap() == "py");
        // Every site comes up once before any comes up again.
        sites.shuffle(&mut rng);
        sites.iter_mut().for_each(|site| site.shuffle(&mut rng));
        let most = sites.iter().map(Vec::len).max().unwrap();
        let mutants =
            (0..most).flat_map(|turn| sites.iter().filter_map(move |site| site.get(turn)));

        let wrong = mutants.filter_map(|mutant| Some((mutant, explained(&original, mutant)?)));
        let mut edits_left = sample.edited;
        for (mutant, (program, explanation)) in wrong.take(sample.wrong) {
            let line = mutant.text.lines().nth(mutant.line - 1).unwrap().trim();
            let name = format!("{}:{} `{line}`", file.file_name().unwrap().display(), mutant.line);
            self.check(&name, mutant, &program, &explanation);
            if mutant.change != Change::Dropped && edits_left > 0 {
                edits_left -= 1;
                self.edits.push(search_for_edit(&program, &explanation));
            }
        }
    }

    fn check(&mut self, name: &str, mutant: &Mutant, program: &Solution, told: &Explanation) {
        let Explanation { counterexample: found, findings, clues, .. } = told;
        let kinds: Vec<_> =
            findings.iter().map(Finding::kind).chain(clues.iter().map(|it| it.kind())).collect();
        println!("{name}: {}", kinds.join(", "));
        self.wrong += 1;
        self.explained += usize::from(!kinds.contains(&"unexplained"));
        let lines = told
            .faulty
            .lines
            .iter()
            .map(|line| line.number)
            .chain(clues.iter().filter_map(|clue| clue.line));
        let lines: Vec<_> = lines.collect();
        self.with_lines += usize::from(!lines.is_empty());
        self.with_own_line += usize::from(lines.contains(&mutant.line));
        self.fail_compact +=
            usize::from(first_failure(program, &compact_suite()).unwrap().is_some());
        assert_eq!(i64::from(found.expected), right_answer(&found.grid));

        let witness = Witness::new(program, kinds.contains(&"non-square"));
        let of_findings = findings
            .iter()
            .map(|finding| (claims::check(finding, found, mutant, &witness), finding.to_string()));
        let of_clues =
            clues.iter().map(|clue| (lines::check(clue, found, mutant, program), clue.to_string()));
        for (result, words) in of_findings.chain(of_clues) {
            if let Err(claim) = result {
                println!("    FALSE ({claim}): {words}");
                self.false_claims.push(format!("{name} ({claim}): {words}"));
            }
        }
    }
}

/// `None` for a mutant that does not build, or is not found wrong.
fn explained(original: &Source, mutant: &Mutant) -> Option<(Solution, Explanation)> {
    let source = original.with_text(mutant.text.clone());
    let program = Solution(Program::from_source(source, &build_options()).ok()?);
    // A mutant that is still right would spend most of the test's time on the large cases.
    let is_a_capacity = matches!(mutant.change, Change::Number(100..));
    let trial =
        Trial { scope: if is_a_capacity { Scope::Full } else { Scope::Quick }, ..Trial::default() };
    let failed = search(&program, &trial, &|_| ()).unwrap().failure?;

    let mut explanation = explain_solution(&program, &failed, &|_| ());
    explanation.faulty = find_lines(&program, &explanation).unwrap();
    Some((program, explanation))
}

fn search_for_edit(program: &Solution, told: &Explanation) -> (bool, Duration) {
    let start = Instant::now();
    let suggestion = suggest(program, told, &Trial::default(), SUGGEST_BUDGET);
    let (suggestion, time) = (suggestion.unwrap(), start.elapsed());
    println!("    {time:.1?}: {suggestion}");
    (matches!(suggestion, Suggestion::Edit(_)), time)
}
