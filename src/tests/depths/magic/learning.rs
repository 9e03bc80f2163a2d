//! Learning, forgetting and remembering, and what reading a book takes.

use std::collections::BTreeSet;

use super::stage::*;
use crate::game::{Game, Halt, Reply};
use crate::rules::magic::{Mastery, Outcome, Source, casting, study};
use crate::rules::{Attribute, Condition, Creature, Refusal, Rng, experience};
use crate::tests::depths::fixture::*;
use crate::tests::depths::play::Play;

const LIGHT: &str = "mage-light-area";

fn study(hero: &mut Creature, key: &str) -> Result<(), Refusal> {
    study::learn(hero, rules(), &mut Rng::new(0), spell(key)).map(drop)
}

fn take_stock(hero: &mut Creature) -> Vec<Outcome> {
    experience::reconcile(hero, rules(), &mut Rng::new(0))
}

fn in_mind<const N: usize>(hero: &Creature, keys: [&str; N]) -> [bool; N] {
    keys.map(|key| study::mastery(hero, rules(), spell(key)).is_castable())
}

/// What comes of casting one spell of the first book, and of studying another.
fn read(change: impl Fn(Game) -> Game) -> [Reply; 2] {
    let game = || change(game(0, DEPTH, knowing(scholar("wizard", 5, 18), &[LIGHT])));
    [
        game().invoke(member(0), Source::Book(spell(LIGHT)), member(0), Halt::Standing),
        game().study_spell(member(0), spell("mage-phase-door")),
    ]
}

fn refused(refusal: Refusal) -> [Reply; 2] {
    [Err(refusal.clone().into()), Err(refusal.into())]
}

#[test]
fn thirty_levels_are_fifty_caster_levels() {
    assert_eq!(
        [1, 2, 3, 5, 30].map(|level| hero("wizard", level).caster_level()),
        [2, 4, 5, 9, 50]
    );
}

#[test]
fn the_ninth_level_ranger_can_know_twelve_spells() {
    assert_eq!(study::capacity(&scholar("elf", 5, 25), rules()), 12);
}

#[test]
fn rangers_begin_at_the_third_caster_level_rogues_at_the_fifth_and_fighters_never() {
    let capacities =
        |calling| [1, 2, 3].map(|level| study::capacity(&scholar(calling, level, 16), rules()));
    for calling in ["wizard", "priest", "healer", "knight"] {
        assert_eq!(capacities(calling), [2, 4, 5]);
    }
    assert_eq!(["elf", "rogue", "samurai"].map(capacities), [[0, 2, 3], [0, 0, 1], [0; 3]]);
}

#[test]
fn a_mage_learns_the_spell_chosen_until_there_is_no_more_room() {
    let mut mage = scholar("wizard", 1, 16);
    assert_eq!(study::due(&mage, rules()), 2);
    study(&mut mage, LIGHT).unwrap();
    study(&mut mage, "mage-phase-door").unwrap();
    assert_eq!(in_mind(&mage, [LIGHT, "mage-phase-door"]), [true; 2]);
    assert_eq!(study::due(&mage, rules()), 0);
    assert_eq!(study(&mut mage, "mage-magic-missile"), Err(Refusal::NoStudies("Wizard".into())));
}

#[test]
fn a_spell_that_is_illegible_too_hard_or_known_cannot_be_learnt() {
    let mut mage = knowing(scholar("wizard", 1, 28), &[LIGHT]);
    for (key, mastery) in [
        ("mage-detect-treasure", Mastery::Illegible),
        ("priest-bless", Mastery::Illegible),
        ("mage-stinking-cloud", Mastery::TooHard),
        (LIGHT, Mastery::Untried),
    ] {
        assert_eq!(study(&mut mage, key), Err(Refusal::Unlearnable(mastery)));
    }
}

#[test]
fn no_more_studies_are_due_than_there_are_spells_to_learn() {
    assert_eq!(study::due(&scholar("wizard", 1, 40), rules()), 4);
    assert_eq!(study::due(&scholar("wizard", TOP_LEVEL, 40), rules()), 58);
}

#[test]
fn a_priest_or_paladin_is_granted_any_prayer_of_the_book_that_is_within_reach() {
    let granted = |calling| {
        let grant = |seed| {
            study::learn(
                &mut hero(calling, 1),
                rules(),
                &mut Rng::new(seed),
                spell("priest-slow-poison"),
            )
        };
        let slots: BTreeSet<_> =
            (0..40).map(|seed| rules().book_spells[grant(seed).unwrap()].slot).collect();
        String::from_iter(slots)
    };
    assert_eq!(["priest", "knight"].map(granted), ["abcd", "ab"]);
}

#[test]
fn a_new_level_tells_of_studies_unless_some_were_already_due() {
    let news = |known: &[&str]| {
        let mut mage = knowing(scholar("wizard", 1, 16), known);
        experience::grant_level(&mut mage, rules());
        take_stock(&mut mage).into_iter().find(|it| matches!(it, Outcome::MayStudy(_)))
    };
    assert_eq!(news(&[LIGHT, "mage-phase-door"]), Some(Outcome::MayStudy(2)));
    assert_eq!(news(&[LIGHT]), None);
}

#[test]
fn the_last_learnt_is_the_first_forgotten_and_the_last_remembered() {
    let keys = [LIGHT, "mage-magic-missile", "mage-stinking-cloud", "mage-phase-door"];
    let mut mage = knowing(scholar("wizard", 2, 16), &keys);
    mage.attributes[Attribute::Intelligence] = 6;
    assert_eq!(take_stock(&mut mage), [Outcome::Forgot(3)]);
    assert_eq!(in_mind(&mage, keys), [true, false, false, false]);
    assert!(casting::power(&mage, rules(), Source::Book(spell(keys[1]))).is_err());
    mage.attributes[Attribute::Intelligence] = 12;
    assert!(take_stock(&mut mage).contains(&Outcome::Recalled(2)));
    assert_eq!(in_mind(&mage, keys), [true, true, true, false]);
    assert_eq!(study::due(&mage, rules()), 0);
}

#[test]
fn a_lost_level_takes_the_spells_above_it_first_and_leaves_room_for_others() {
    let keys = ["mage-stinking-cloud", LIGHT];
    let mut mage = knowing(scholar("wizard", 2, 16), &keys);
    experience::drain_level(&mut mage, rules());
    take_stock(&mut mage);
    assert_eq!((in_mind(&mage, keys), study::due(&mage, rules())), ([false, true], 1));
    experience::restore(&mut mage);
    take_stock(&mut mage);
    assert_eq!(in_mind(&mage, keys), [true; 2]);
}

#[test]
fn the_book_must_be_in_ones_own_pack_or_underfoot() {
    let bare = |game: Game| game.with_member(member(0), |mage| _ = mage.pack.remove(0));
    let missing = refused(Refusal::NoBook("Magic for Beginners".into()));
    assert_eq!(read(|game| game), [Ok(()), Ok(())]);
    assert_eq!(read(|game| bare(game).with_lying(MIDDLE, item("mage-book-1"))), [Ok(()), Ok(())]);
    assert_eq!(read(|game| bare(game).carrying(member(1), &["mage-book-1"])), missing);
}

#[test]
fn reading_takes_a_lit_room_or_a_lamp() {
    let dark = |game: Game| game.with_chart(|chart| chart.lit = Default::default());
    let bearer = || equipped(hero("tourist", 1), &["lamp"]);
    assert_eq!(read(dark), refused(Refusal::TooDark));
    assert_eq!(
        read(|game| dark(game).with_member(member(3), |it| *it = bearer())),
        [Ok(()), Ok(())]
    );
}

#[test]
fn the_blind_and_the_confused_can_neither_cast_nor_study() {
    for ill in [Condition::Blind, Condition::Confused] {
        let replies =
            read(|game| game.with_member(member(0), |mage| mage.conditions.set_turns(ill, 9)));
        assert_eq!(replies, refused(Refusal::Hampered("Wizard".into(), ill)));
    }
}

#[test]
fn the_dark_stops_spells_in_battle_too() {
    let mut stage = Stage::of("mage-magic-missile", &["newt"]);
    stage.start.surroundings.is_dark = true;
    assert_eq!(stage.attempt(north(RANGE)), Err(Refusal::TooDark));
}

#[test]
fn a_stat_point_or_a_ring_that_makes_room_tells_of_studies() {
    let mage = Creature { stat_points: 1, ..knowing(scholar("wizard", 1, 11), &[LIGHT]) };
    let [mut trained, mut ringed] = [(); 2]
        .map(|()| game(0, DEPTH, mage.clone()).carrying(member(0), &["ring-intelligence+1"]));
    trained.spend_stat_point(member(0), Attribute::Intelligence).unwrap();
    ringed.toggle_ready(member(0), 1).unwrap();
    assert!([trained.news(), ringed.news()].iter().all(|it| it.contains("can learn 1 more spell")));
}

#[test]
fn a_potion_that_makes_room_for_a_spell_says_so() {
    let dunce = scholar("wizard", 1, 6);
    assert!(!study::is_due(&dunce, rules()));
    let news = game(0, 1, dunce).using(item("potion-intelligence")).news();
    assert_eq!(news.matches("can learn 1 more spell").count(), 1, "{news}");
}
