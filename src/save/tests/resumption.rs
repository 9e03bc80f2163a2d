//! Whatever play leads to can be saved, and goes on from the save as it would have without it.

use std::path::Path;

use strum::VariantArray;

use super::{arbitrary, bytes_of, content, depths, descended, new_game, world};
use crate::game::{
    Attempt, Game, Halt, ItemPlace, Member, NewGame, Phase, Place, Reaction, Reply, State, Target,
};
use crate::rules::combat::Order;
use crate::rules::magic::{Source, study};
use crate::rules::{Direction, Item, PACK_SIZE, Rng, Square, equipment, experience, treasure};
use crate::save::{SavedGame, decode};

const COMMANDS: usize = 1500;

/// Gives one command of those that the phase takes. It may well be refused.
fn fumble(game: &mut Game, whim: &mut Rng) -> Reply {
    let who = Member::all().nth(whim.below(6)).unwrap();
    match game.phase() {
        Phase::Roaming if game.world().has_floors() && whim.one_in(3) => delve(game, who, whim),
        Phase::Roaming => match whim.below(12) {
            0..3 => game.face(*whim.pick(Direction::VARIANTS).unwrap()),
            3 => game.look(),
            4 => game.toggle_ready(who, whim.below(PACK_SIZE)),
            5 => game.invoke(who, Source::Item(whim.below(PACK_SIZE)), who.next(), Halt::Standing),
            6 if game.rules().spells.iter().len() > 0 => {
                let spells: Vec<_> = game.rules().spells.iter().map(|(id, _)| id).collect();
                game.invoke(
                    who,
                    Source::Spell(*whim.pick(&spells).unwrap()),
                    who.next(),
                    Halt::Encamped,
                )
            }
            _ => game.step(),
        },
        Phase::Pause => game.read_on(),
        Phase::Choice(choices) => game.choose(whim.below(choices.len())),
        Phase::Question => game.answer("perhaps"),
        Phase::Volunteer => game.volunteer(who),
        Phase::Lock(_) if whim.one_in(4) => game.walk_away(),
        Phase::Lock(_) => game.try_lock(who, Attempt::Force),
        Phase::Trap | Phase::Brink | Phase::Landing(_) => game.press_on(),
        Phase::Encounter(_) => game.react(Reaction::Attack),
        Phase::Battle(fight) if fight.battle.verdict().is_some() => game.leave_battle(),
        Phase::Battle(_) if whim.one_in(4) => {
            game.command(Order::Step(*whim.pick(Direction::VARIANTS).unwrap()))
        }
        Phase::Battle(_) if whim.one_in(9) => game.command(Order::Retrace),
        Phase::Battle(_) => game.play_turn(),
        Phase::Spoils(_) => game.read_on(),
        Phase::Shop(..) => game.leave_shop(),
        Phase::Ended(_) => Ok(()),
    }
}

/// Gives one of the commands that only The Depths has.
fn delve(game: &mut Game, who: Member, whim: &mut Rng) -> Reply {
    let slot = whim.below(game.member(who).pack.items().len());
    let (spells, innates) = (game.rules().book_spells.iter(), game.rules().innates.iter());
    let in_reach =
        spells.filter(|&(id, _)| study::terms(game.member(who), game.rules(), id).is_some());
    let spell = whim.pick(&in_reach.map(|(id, _)| id).collect::<Vec<_>>()).copied();
    let innate = *whim.pick(&innates.map(|(id, _)| id).collect::<Vec<_>>()).unwrap();
    let target = if whim.one_in(3) { Target::Item(who.next(), 0) } else { Target::Member(who) };
    match (whim.below(14), spell) {
        (0, _) => game.take_exit(),
        (1, _) => game.pick_up_all(who),
        (2, _) => game.drop_item(who, slot),
        (3, _) => game.eat_item(
            who,
            if whim.one_in(2) { ItemPlace::Pack(slot) } else { ItemPlace::Ground(0) },
        ),
        (4, _) => game.pray(who),
        (5, _) => game.toggle_ready(who, slot),
        (6, _) => game.invoke(who, Source::Innate(innate), target, Halt::Standing),
        (7, Some(spell)) => game.study_spell(who, spell),
        (8..11, Some(spell)) => game.invoke(who, Source::Book(spell), target, Halt::Standing),
        _ => game.invoke(who, Source::Item(slot), target, Halt::Standing),
    }
}

/// Plays two games alike, and saves and loads one of them now and then. Tells how often.
fn play_twins(state: State, seed: u64, commands: usize) -> usize {
    let resume = |state| content().resume(state);
    let (mut steady, mut reloaded) = (resume(state.clone()), resume(state));
    let (mut whim, mut reloads) = (Rng::new(seed), 0);
    for _ in 0..commands {
        assert_eq!(fumble(&mut reloaded, &mut whim.clone()), fumble(&mut steady, &mut whim));
        assert_eq!(format!("{:?}", reloaded.take_events()), format!("{:?}", steady.take_events()));
        assert_eq!(reloaded.take_reports(), steady.take_reports());
        if !matches!(reloaded.phase(), Phase::Ended(_)) && whim.one_in(8) {
            let game = SavedGame::of(reloaded.state().clone(), 0);
            let loaded = decode(Path::new("twin"), &bytes_of(&game), content()).unwrap();
            assert_eq!(loaded, game);
            (reloaded, reloads) = (resume(loaded.state), reloads + 1);
        }
    }
    assert_eq!(reloaded.state(), steady.state());
    reloads
}

#[test]
fn play_on_every_map_goes_on_the_same_after_a_reload() {
    let play = |(map, _)| {
        let place = Place { map, at: Square::new(10, 10), facing: Direction::North };
        play_twins(State { place, ..new_game(0).state }, map.number().into(), COMMANDS)
    };
    assert!(world().maps.iter().map(play).sum::<usize>() > 100);
}

#[test]
fn games_at_the_ends_of_their_ranges_can_be_played() {
    for (world, commands) in [(world(), COMMANDS), (depths(), COMMANDS / 10)] {
        let play = |seed| play_twins(arbitrary::game(world, seed).state, seed, commands);
        assert!((0..20).map(play).sum::<usize>() > 100);
    }
}

/// A party that has learnt what it can, with its packs full of whatever the dungeon holds.
fn veterans(depth: u8, seed: u64) -> State {
    let (mut state, rules) = (descended(depth, NewGame::seeded(seed)).state, &depths().rules);
    let rng = &mut state.rng;
    for member in &mut state.party.members {
        member.earn(rules.tables.ranks.at(depth / 2 + 8).experience);
        experience::reconcile(member, rules, rng);
        for (spell, _) in rules.book_spells.iter() {
            if study::learn(member, rules, rng, spell).is_ok() {
                _ = equipment::stow(
                    member,
                    rules,
                    Item::new(rules, rules.book_spells[spell].book, 0),
                );
            }
        }
        while member.pack.items().len() < member.pack.size(rules) {
            let kind = treasure::draw_kind(rules, rng, depth.max(1), |_, _| true).unwrap();
            _ = equipment::stow(member, rules, treasure::roll(rules, rng, kind, depth));
        }
    }
    state
}

#[test]
fn a_descent_goes_on_the_same_after_a_reload() {
    let play = |depth| play_twins(veterans(depth, depth.into()), depth.into(), COMMANDS / 3);
    assert!([0, 1, 6, 13, 25, 38, 50].map(play).iter().sum::<usize>() > 100);
}
