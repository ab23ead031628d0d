//! What several grids show together: who leads, and whom the values hurt.

use super::conclusions::{classic_order, rivals, winner};
use super::{gate, growth, rayon};
use crate::measure::Interval;
use crate::run::{CaseResult, Conclusion, FamilyEffect, RatioRange, Run, Standing};

/// Among the many pairs of a solver and a family, a smaller gap is no effect.
const LEAST_FAMILY_EFFECT: f64 = 1.25;

/// One sentence each, the most important first.
pub(super) fn summary(run: &Run) -> Vec<Conclusion> {
    if run.cases.len() == 1 {
        return Vec::new();
    }
    let main = run.main_case();
    let own = main.contestants().enumerate().filter(|(_, row)| row[0].kind.is_users_own());
    let mut rayon = rayon::conclusions(main, Some(main.label()));
    // The sentence on rayon gives the user's own gain, which must not stand without its reason.
    let is_own = |name: &str| main.contestant(name).is_some_and(|row| row[0].kind.is_users_own());
    rayon.retain(
        |it| !matches!(it, Conclusion::SuperlinearSpeedUp(it) if !is_own(&it.subject.name)),
    );
    let family = run.family_effects.iter().max_by(|a, b| a.ratio.low.total_cmp(&b.ratio.low));
    (gate::worst_outcomes(run).into_iter())
        .chain(own.filter_map(|(row, _)| own_code(run, row)))
        .chain(classic_order(main, Some(main.label())))
        .chain(rayon)
        .chain(leaders(run))
        .chain(family.cloned().map(Conclusion::DependsOnFamily))
        .chain(growth::conclusion(run))
        .collect()
}

/// In the first column of searches, or among the programs if there is no race of searches.
fn leaders(run: &Run) -> Option<Conclusion> {
    run.cases[0].columns().into_iter().find_map(|threads| {
        let (mut wins, mut ties) = (Vec::<(String, usize)>::new(), Vec::new());
        let mut is_race = false;
        for case in &run.cases {
            let rivals = rivals(case, threads);
            is_race |= rivals.as_ref().is_none_or(|rivals| rivals.len() > 1);
            match winner(case, threads) {
                Some(
                    Conclusion::Fastest { winner, .. }
                    | Conclusion::OnlyOne { subject: winner, .. },
                ) => match wins.iter_mut().find(|(known, _)| *known == winner.name) {
                    Some((_, count)) => *count += 1,
                    None => wins.push((winner.name, 1)),
                },
                // One may be alone in the first rank, and still not surely ahead of a wide interval.
                Some(Conclusion::NoClearWinner { .. }) => {
                    let first = rivals.iter().flatten().filter(|(it, _)| it.rank == Some(1));
                    ties.push(first.map(|(it, _)| &it.solver).collect::<Vec<_>>());
                }
                _ => {}
            }
        }
        wins.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let has_leader = |names: &&Vec<&String>| {
            names.len() > 1 && wins.first().is_some_and(|(name, _)| names.contains(&name))
        };
        let shared = ties.iter().filter(has_leader).count();
        is_race.then_some(Conclusion::Leaders { threads, wins, shared, grids: run.cases.len() })
    })
}

fn own_code(run: &Run, row: usize) -> Option<Conclusion> {
    let own = |case| first_of(case, row);
    let best = range_of(run.cases.iter().filter_map(|case| {
        let (own, rivals) = (own(case)?, rivals(case, own(case)?.column())?);
        own.over(rivals.iter().find(|(other, _)| !std::ptr::eq(*other, own))?.0)
    }));
    let subject = own(&run.cases[0])?.solver.clone();
    let baseline = run.baseline.as_ref().filter(|name| **name != subject).and_then(|name| {
        let ratio = |case| own(case)?.over(&CaseResult::contestant(case, name)?[0]);
        let range = range_of(run.cases.iter().filter_map(ratio))?;
        Some((run.cases[0].contestant(name)?[0].who(), range))
    });
    (best.is_some() || baseline.is_some()).then_some(Conclusion::OwnCode {
        subject,
        best,
        baseline,
    })
}

fn range_of(ratios: impl Iterator<Item = Interval>) -> Option<RatioRange> {
    let ratios: Vec<_> = ratios.collect();
    Some(RatioRange {
        least: ratios.iter().map(|ratio| ratio.value).reduce(f64::min)?,
        most: ratios.iter().map(|ratio| ratio.value).reduce(f64::max)?,
        slower: ratios.iter().filter(|ratio| ratio.is_surely_above_one()).count(),
        faster: ratios.iter().filter(|ratio| ratio.inverse().is_surely_above_one()).count(),
        grids: ratios.len(),
    })
}

/// A family is held against `uniform` at its size, so that the two ends are not both extremes.
/// Where that was not timed, it is held against the contestant's fastest family.
pub(super) fn family_effects(run: &Run) -> Vec<FamilyEffect> {
    let generated: Vec<_> =
        run.cases.iter().filter_map(|it| Some((it.family.as_ref()?, it))).collect();
    let effect = |&(slow, case): &(&String, &CaseResult), row: usize| {
        let peers = generated.iter().filter(|(_, other)| other.size() == case.size());
        let peers = peers.filter_map(|&(family, other)| Some((family, first_of(other, row)?)));
        // The bits of a positive float sort as the float does.
        let (fast, usual) = peers.min_by_key(|(family, it)| {
            (*family != "uniform", it.nanos().map_or(u64::MAX, f64::to_bits))
        })?;
        let ratio =
            first_of(case, row)?.over(usual).filter(|it| it.is_above(LEAST_FAMILY_EFFECT))?;
        Some(FamilyEffect {
            subject: usual.who(),
            size: case.size(),
            slow: slow.clone(),
            fast: fast.clone(),
            ratio,
        })
    };
    let rows = run.cases[0].contestants().count();
    generated.iter().flat_map(|case| (0..rows).filter_map(|row| effect(case, row))).collect()
}

/// A row's standing at its fewest threads.
fn first_of(case: &CaseResult, row: usize) -> Option<&Standing> {
    case.contestants().nth(row)?.first()
}
