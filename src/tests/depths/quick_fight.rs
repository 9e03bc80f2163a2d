//! What the party does with its magic when it fights by itself. The choices are ours.

use super::fixture::*;
use super::magic::stage::*;
use crate::rules::combat::{Aim, Aura, Battle, Coverage, Field, Ground, Order, ai};
use crate::rules::magic::{Source, study};
use crate::rules::{Condition, Creature, Item, Rng, Square, Status, experience, health, kit};
use crate::tests::fixture::open_field;

const BALL: &str = "mage-fire-ball";
const HEAL: &str = "priest-heal";
const MISSILE: &str = "mage-magic-missile";

fn wizard(keys: &[&str]) -> Creature {
    knowing(scholar("wizard", TOP_LEVEL, 40), keys)
}

/// Lets the hero take a turn, once the scene has been changed.
fn turn(hero: Creature, foes: &[&str], change: impl FnOnce(&mut Battle)) -> Arena {
    let Stage { start, mut arena, .. } = Stage::using(Source::Item(0), hero, foes);
    arena.battle = start;
    change(&mut arena.battle);
    arena.play_turn();
    arena
}

fn used(hero: Creature, foes: &[&str], change: impl FnOnce(&mut Battle)) -> String {
    invoked(&turn(hero, foes, change)).join(", ")
}

/// The quick-start party at a level, with all the spells and books that it could have.
fn veterans(level: u8, rng: &mut Rng) -> Vec<Creature> {
    let mut party = world().campaign.quick_start.to_vec();
    for member in &mut party {
        kit::outfit(member, rules(), rng);
        member.experience = rules().tables.ranks.at(level).experience;
        experience::reconcile(member, rules(), rng);
        for (id, spell) in rules().book_spells.iter() {
            if study::learn(member, rules(), rng, id).is_ok() {
                _ = member.pack.add(rules(), Item::new(rules(), spell.book, 0));
            }
        }
        member.magic.now = member.magic.most;
    }
    party
}

#[test]
fn a_priest_heals_the_dying_before_fighting_but_not_the_scratched_or_the_dead() {
    let choice = |damage| {
        let priest = knowing(scholar("priest", TOP_LEVEL, 40), &[HEAL, "priest-orb-of-draining"]);
        used(priest, &["newt"], |battle| {
            _ = health::wound(&mut battle[FRIEND].creature, rules(), damage)
        })
    };
    assert_eq!(
        [10, 90, 105, 200].map(choice),
        ["Orb of Draining", "Heal", "Heal", "Orb of Draining"]
    );
}

#[test]
fn a_wizard_throws_a_ball_at_a_crowd_but_never_with_a_friend_in_it() {
    assert_eq!(used(wizard(&[BALL, MISSILE]), &["newt"; 3], |_| {}), "Fire Ball");
    let amid = |battle: &mut Battle| battle[FRIEND].at = north(RANGE + 1).moved(2, 0);
    assert_eq!(used(wizard(&[BALL, MISSILE]), &["newt"; 3], amid), "Magic Missile");
}

#[test]
fn a_wizard_does_not_step_round_a_corner_into_his_own_ball() {
    let arena = turn(wizard(&["mage-mana-storm"]), &["newt"], |battle| {
        let is_open = |at: Square| at.x == 10 && at.y >= 9 || at.y == 9 && at.x >= 10;
        battle.field = Field::from_fn(|at| if is_open(at) { Ground::Open } else { Ground::Wall });
        (battle[foe(0)].at, battle[FRIEND].at) = (north(1).moved(3, 0), north(-9));
    });
    assert_eq!(arena.creature(HERO).health.missing(), 0);
}

#[test]
fn a_wizard_picks_an_element_that_works_and_no_bolt_that_would_come_back() {
    let choice = |monster| {
        used(
            wizard(&["mage-fire-bolt", "mage-frost-bolt", "mage-stinking-cloud"]),
            &[monster],
            |_| {},
        )
    };
    assert_eq!(
        ["white-wolf", "magma-hound", "mirror-knight"].map(choice),
        ["Fire Bolt", "Frost Bolt", "Stinking Cloud"]
    );
}

#[test]
fn no_one_faints_for_a_spell_or_gambles_on_wonder_unbidden() {
    assert_eq!(
        used(wizard(&[BALL]), &["newt"; 3], |battle| battle[HERO].creature.magic.now = 17),
        ""
    );
    assert_eq!(used(wizard(&["mage-wonder"]), &["newt"; 3], |_| {}), "");
}

#[test]
fn foes_are_scared_or_sent_away_only_when_the_fight_goes_badly() {
    for key in ["priest-scare-monster", "priest-teleport-other"] {
        let choice = |damage| {
            used(adept(key), &["ogre"], |battle| {
                [HERO, FRIEND]
                    .into_iter()
                    .for_each(|who| _ = health::wound(&mut battle[who].creature, rules(), damage))
            })
        };
        assert!(choice(0).is_empty() && !choice(75).is_empty(), "{key}");
    }
}

#[test]
fn a_known_wand_is_zapped_and_an_unknown_one_is_not() {
    let bearer = || equipped(hero("tourist", 20), &["wand-fire"]);
    let appearance = rules().appearances.iter().next().map(|(id, _)| id);
    assert_eq!(used(bearer(), &["newt"; 3], |_| {}), "Fire");
    assert_eq!(
        used(bearer(), &["newt"; 3], |battle| battle[HERO]
            .creature
            .pack
            .get_mut(0)
            .unwrap()
            .secrets
            .appearance = appearance),
        ""
    );
}

#[test]
fn a_ghost_fights_with_experience_that_it_can_spare() {
    let choice = |level| {
        let mut ghost = hero("samurai", level);
        health::inflict(&mut ghost, rules(), Status::Dead);
        used(ghost, &["newt"], |battle| battle[foe(0)].at = north(1))
    };
    assert_eq!([5, 16].map(choice), ["", "Nether Bolt"]);
}

#[test]
fn a_scroll_of_flames_or_frost_is_read_among_foes_and_not_among_friends() {
    for scroll in ["scroll-ring-of-flames", "scroll-polar-vortex"] {
        let choice = |friend_at| {
            used(equipped(hero("tourist", 20), &[scroll]), &["newt"; 3], |battle| {
                (0..3)
                    .for_each(|index| battle[foe(index)].at = north(1).moved(index as i16 - 1, 0));
                battle[FRIEND].at = friend_at;
            })
        };
        assert!(!choice(north(-RANGE)).is_empty() && choice(north(-1)).is_empty(), "{scroll}");
    }
}

#[test]
fn silence_is_read_against_spellcasters_by_one_who_casts_nothing() {
    let choice = |calling, monster| {
        used(equipped(hero(calling, 9), &["scroll-silence"]), &[monster; 2], |battle| {
            (battle[foe(0)].at, battle[foe(1)].at) = (north(2), north(3));
        })
    };
    assert_eq!(choice("tourist", "necromancer"), "Silence");
    assert_eq!([choice("wizard", "cobra-priest"), choice("tourist", "pit-fiend")], [""; 2]);
}

#[test]
fn a_halo_is_read_against_the_unseen() {
    let choice = |monster| {
        used(equipped(hero("tourist", 1), &["scroll-halo"]), &[monster], |battle| {
            battle[foe(0)].at = north(2)
        })
    };
    assert_eq!(["black-light", "newt"].map(choice), ["the Halo", ""]);
}

#[test]
fn no_one_ends_a_turn_in_flames_who_could_do_as_well_outside_them() {
    let mut terrified = hero("tourist", 1);
    terrified.conditions.set_turns(Condition::Terrified, 9);
    for (hero, foe_range) in [
        (wizard(&[MISSILE]), RANGE),
        (hero("tourist", 1), 1),
        (hero("tourist", 1), 9),
        (terrified, 1),
    ] {
        let arena = turn(hero, &["newt"], |battle| {
            battle[foe(0)].at = north(foe_range);
            battle.field.clouds.extend([0, 3, 4, 5, 6].map(|it| (north(it), 3)));
        });
        assert!(!arena.battle.field.clouds.contains_key(&arena.battle[HERO].at));
    }
}

#[test]
fn no_one_walks_into_silence_to_cast() {
    let arena =
        turn(knowing(scholar("priest", TOP_LEVEL, 40), &[HEAL]), &["silent-spectre"], |battle| {
            battle[FRIEND].at = north(RANGE - 2);
            health::wound(&mut battle[FRIEND].creature, rules(), 90);
        });
    assert!(
        invoked(&arena).is_empty()
            || !Coverage::of(&arena.battle, rules()).covers(Aura::Silence, arena.battle[HERO].at)
    );
}

/// [`Arena::play_turn`] fails on any order that is refused.
#[test]
fn a_party_with_all_its_spells_gives_only_sound_orders_and_brings_each_fight_to_an_end() {
    for (level, foes) in [
        (6, ["orc", "orc", "orc-shaman", "zombie"]),
        (12, ["wight", "troll", "evil-cleric", "owlbear"]),
        (20, ["salamander", "silent-spectre", "mirror-knight", "twister"]),
        (30, ["lich", "lesser-demon", "dark-angel", "efreet"]),
    ] {
        let party = veterans(level, &mut Rng::new(0));
        for seed in 0..3 {
            let mut arena = Arena::set_up(seed, party.clone(), &foes, open_field(), None);
            while arena.battle.verdict().is_none() {
                arena.play_turn();
            }
            assert!(
                arena.battle.round() < 20,
                "level {level} took {} rounds",
                arena.battle.round()
            );
        }
    }
}

#[test]
fn a_wand_is_kept_until_the_party_is_hard_pressed() {
    let zaps = |health| {
        let weaken = |battle: &mut Battle| battle[foe(0)].creature.health.now = health;
        used(equipped(hero("tourist", 1), &["wand-fire"]), &["newt"], weaken)
    };
    assert_eq!(zaps(20), "");
    assert_ne!(zaps(FOE_HEALTH), "");
}

#[test]
fn a_bolt_is_never_aimed_at_a_friend_who_stands_beyond_the_foe() {
    let Stage { start: mut battle, .. } = Stage::of(MISSILE, &["ogre"]);
    (battle[foe(0)].at, battle[FRIEND].at) = (north(RANGE), north(RANGE + 1));
    let aim = Aim::Invoke(Source::Book(spell(MISSILE)));
    let orders = ai::choose_orders(&battle, rules(), &mut Rng::new(0), ai::Tactics::default());
    assert_eq!(orders.last(), Some(&Order::Act(aim, north(RANGE))));
}

#[test]
fn quick_does_not_have_a_knight_strike_the_helpless() {
    let strikes = |calling| {
        let mut arena = duel(0, hero(calling, 1), "wolf");
        arena.battle[FOE].creature.conditions.set_status(Status::Asleep);
        arena.battle[FOE].creature.health.now = 1;
        let orders =
            ai::choose_orders(&arena.battle, rules(), &mut Rng::new(0), ai::Tactics::default());
        orders.contains(&Order::Strike(FOE))
    };
    assert_eq!(["knight", "caveman"].map(strikes), [false, true]);
}
