//! Intrinsics that keep harm off.

use Assault::{Blows, Riposte, Talent};

use crate::game::{Game, Phase};
use crate::rules::combat::{Aim, Order, Verdict};
use crate::rules::magic::Outcome;
use crate::rules::{Condition, Creature, CurseState, Intrinsics, Pool, Status};
use crate::tests::depths::fixture::*;
use crate::tests::depths::play::*;

#[track_caller]
fn assert_halved(assault: Assault, victim: &Creature) {
    let percent = assault.percent_felt_by(victim);
    assert!((48..=56).contains(&percent), "{assault:?} does {percent}%");
}

fn with_old_meat(hero: Creature) -> Game {
    room(hero).with(|state| state.delve.turn = 151).eating(corpse("jackal"))
}

#[test]
fn half_physical_damage_halves_blows_and_missiles_but_not_spells() {
    for bearer in ["orb-of-fate", "master-key-of-thievery"].map(wearing) {
        assert_halved(Blows("wolf"), &bearer);
        assert_halved(Talent("hill-giant", "Boulder"), &bearer);
    }
    let key = wearing("master-key-of-thievery");
    assert_eq!(Talent("evil-mage", "Fire Bolt").percent_felt_by(&key), 100);
}

#[test]
fn the_mitre_halves_only_the_blows_of_the_unholy_and_only_for_a_priest() {
    // A helmet with the same armor is the measure.
    let felt = |calling, foe| {
        let [mitre, helmet] = ["mitre-of-holiness", "helmet+2"]
            .map(|hat| Blows(foe).percent_felt_by(&equipped(hero(calling, 9), &[hat])));
        100 * mitre / helmet
    };
    assert!((48..=56).contains(&felt("priest", "zombie")));
    assert_eq!((felt("priest", "wolf"), felt("healer", "zombie")), (100, 100));
}

#[test]
fn half_spell_damage_halves_spells_and_wands_and_how_long_their_ills_last() {
    let bearer = wearing("eye-of-the-aethiopica");
    assert_halved(Talent("orc-shaman", "Psi Bolt"), &bearer);
    assert_halved(Talent("shopkeeper", "Wand of Striking"), &bearer);
    assert_eq!(Blows("wolf").percent_felt_by(&bearer), 100);
    let longest = |hero: &Creature| {
        let stuns = (0..100).map(|seed| Talent("troll-mage", "Stun").on(seed, hero));
        stuns.map(|arena| arena.creature(HERO).conditions.turns(Condition::Stunned)).max().unwrap()
    };
    assert_eq!(longest(&bearer), longest(&plain()).div_ceil(2));
}

#[test]
fn hallucination_resistance_is_proof_against_potions_molds_and_black_lights() {
    let is_seeing_things = |game: Game| game.lead().is(Condition::Hallucinating);
    for (hero, suffers) in [(plain(), true), (wearing("grayswandir"), false)] {
        assert_eq!(
            is_seeing_things(room(hero.clone()).using(item("potion-hallucination"))),
            suffers
        );
        assert_eq!(is_seeing_things(room(hero).eating(corpse("yellow-mold"))), suffers);
    }
    let outcome = Outcome::Began(Condition::Hallucinating);
    Talent("black-light", "Black Flash").assert_foiled(outcome, &wearing("grayswandir"));
    assert!(shaped("black-light").has(rules(), Intrinsics::HALLUCINATION_RESISTANCE));
}

#[test]
fn a_prayer_that_is_heard_makes_one_invulnerable_while_it_lasts() {
    let harm = |seed, patience| {
        let mut arena = duel(seed, hardy(with_faith(plain(), |it| it.patience = patience)), "ogre");
        arena.obey(Order::Act(Aim::Pray, MIDDLE)).unwrap();
        arena.strike(FOE, HERO);
        wounds(&arena)
    };
    assert!((0..20).all(|seed| harm(seed, 0) == 0));
    assert!((0..20).any(|seed| harm(seed, 300) > 0));
}

#[test]
fn nothing_runs_down_for_the_invulnerable() {
    let game = room(with_faith(plain(), |it| it.patience = 0)).using(item("potion-confusion"));
    let clocks =
        |game: &Game| (stomach(game.lead()), game.lead().conditions.turns(Condition::Confused));
    let prayed = game.clone().praying().waiting(2);
    assert_eq!(clocks(&prayed), clocks(&game));
    assert!(prayed.lead().can_act() && !prayed.lead().has(rules(), Intrinsics::INVULNERABILITY));
    assert!(clocks(&prayed.waiting(2)) < clocks(&game));
}

#[test]
fn level_drain_resistance_is_proof_against_wights_and_angry_gods() {
    for protected in [wearing("excalibur"), wearing("stormbringer"), shaped("zombie")] {
        Blows("wight").assert_foiled(Outcome::Fell(8), &protected);
    }
    let is_ever_drained = |hero: Creature| {
        (0..20).any(|seed| game(seed, 10, hero.clone()).praying().lead().level < 9)
    };
    assert!(is_ever_drained(plain()) && !is_ever_drained(wearing("staff-of-aesculapius")));
}

#[test]
fn life_saving_undoes_one_death_at_the_cost_of_the_amulet() {
    let after = |hero| with_old_meat(hero).waiting(60).lead().clone();
    let saved = after(wearing("amulet-life-saving"));
    assert_eq!((saved.status(), saved.pack.items().len()), (Status::Ok, 0));
    assert_eq!(after(plain()).status(), Status::Dead);
}

#[test]
fn life_saving_raises_the_last_to_fall_even_if_only_unconscious() {
    let verdict = |hero| {
        let hero = Creature { health: Pool { now: 1, most: 50 }, ..hero };
        let mut arena = duel(0, hero, "rat");
        while wounds(&arena) == 0 {
            arena.strike(FOE, HERO);
        }
        (arena.battle.verdict(), arena.creature(HERO).status())
    };
    assert_eq!(verdict(plain()), (Some(Verdict::Defeat), Status::Unconscious));
    assert_eq!(verdict(wearing("amulet-life-saving")), (None, Status::Ok));

    let frail = Creature { health: Pool { now: 1, most: 50 }, ..wearing("amulet-life-saving") };
    let game = room(frail).alone().entering("water");
    assert!(matches!(game.phase(), Phase::Roaming) && game.lead().pack.items().is_empty());
}

#[test]
fn reflection_turns_a_ray_back_on_its_sender() {
    let bolt = Talent("evil-mage", "Fire Bolt");
    for key in ["amulet-reflection", "shield-of-reflection", "silver-dragon-scales"] {
        let arena = bolt.on(0, &wearing(key));
        assert!(wounds(&arena) == 0 && arena.damage_to(FOE) > 0, "{key}");
    }
    assert!(wounds(&bolt.on(0, &plain())) > 0);
}

#[test]
fn reflection_foils_a_floating_eye_and_may_petrify_medusa() {
    let (mirrored, stoning) = (wearing("amulet-reflection"), Outcome::Began(Condition::Petrifying));
    Riposte("floating-eye").assert_foiled(Outcome::Began(Condition::Paralyzed), &mirrored);
    let gaze = Talent("medusa", "Stoning Gaze");
    gaze.assert_foiled(stoning, &mirrored);
    assert!((0..100).any(|seed| gaze.on(seed, &mirrored).suffered(FOE, stoning)));
}

#[test]
fn sickness_resistance_is_proof_against_disease_and_old_corpses() {
    Blows("mummy").assert_foiled(Outcome::Began(Condition::Sick), &shaped("ghoul"));
    assert!(with_old_meat(plain()).lead().is(Condition::Sick));
    assert!(!with_old_meat(shaped("lichen")).lead().is(Condition::Sick));
}

#[test]
fn stoning_resistance_is_proof_against_a_cockatrice_s_touch_and_flesh() {
    let stoning = Outcome::Began(Condition::Petrifying);
    Blows("cockatrice").assert_foiled(stoning, &wearing("amulet-lizard"));
    let after_dinner = |hero| room(hero).eating(corpse("cockatrice")).waiting(5).lead().status();
    assert_eq!(after_dinner(plain()), Status::Stoned);
    assert_eq!(after_dinner(shaped("acid-blob")), Status::Ok);
}

#[test]
fn the_unbreathing_vomit_rather_than_choke_and_ignore_gas() {
    let unbreathing = wearing("amulet-magical-breathing");
    let gorged = |hero| room(with_stomach(hero, 1500)).eating(item("food-ration")).lead().status();
    assert_eq!((gorged(plain()), gorged(unbreathing.clone())), (Status::Dead, Status::Ok));
    let gassed =
        |hero| room(hero).entering("sleeping-gas").news().contains("Tourist is unaffected");
    assert!(gassed(unbreathing.clone()) && !gassed(plain()));
    for assault in [Talent("cobra-priest", "Stinking Cloud"), Talent("fog-cloud", "Smother")] {
        assert_eq!(assault.percent_felt_by(&unbreathing), 0);
    }
}

#[test]
fn a_resistance_to_an_element_lets_a_third_through() {
    // The share is ours.
    let resistances = [
        (hero("priest", 20), Talent("red-dragon", "Fire")),
        (hero("valkyrie", 1), Talent("silver-dragon", "Frost")),
        (wearing("ring-shock-resistance"), Talent("troll-mage", "Lightning")),
        (wearing("ring-acid-resistance"), Talent("yellow-dragon", "Acid")),
    ];
    for (hero, assault) in resistances {
        let percent = assault.percent_felt_by(&hero);
        assert!((28..=38).contains(&percent), "{assault:?} does {percent}%");
    }
}

#[test]
fn each_other_resistance_keeps_off_its_own_ill() {
    let began = Outcome::Began;
    let resistances = [
        (hero("barbarian", 1), Blows("killer-bee"), began(Condition::Envenomed)),
        (hero("elf", 1), Talent("evil-mage", "Sleep"), Outcome::Became(Status::Asleep)),
        (wearing("ring-free-action"), Blows("ghoul"), began(Condition::Paralyzed)),
        (wearing("ring-composure"), Talent("orc-shaman", "Scare"), began(Condition::Terrified)),
        (wearing("ring-composure"), Talent("evil-mage", "Confuse"), began(Condition::Confused)),
    ];
    for (hero, assault, ill) in resistances {
        assault.assert_foiled(ill, &hero);
    }
}

#[test]
fn magic_resistance_stops_teleport_and_polymorph_traps_and_blunts_spells() {
    let cloaked = wearing("cloak-of-magic-resistance");
    let landing = |hero| room(hero).entering("teleport-trap").state().place.at;
    assert!(landing(cloaked.clone()) == AHEAD && landing(plain()) != AHEAD);
    let is_ever_changed = |hero: &Creature| {
        (0..10).any(|seed| {
            game(seed, 10, hero.clone()).entering("polymorph-trap").lead().form.is_some()
        })
    };
    assert!(is_ever_changed(&plain()) && !is_ever_changed(&cloaked));
    assert!(Talent("orc-shaman", "Psi Bolt").percent_felt_by(&cloaked) < 34);
}

#[test]
fn regeneration_doubles_healing_and_hunger_but_an_artifact_s_takes_no_food() {
    let after = |hero| {
        let hero = aged(Creature { health: Pool { now: 1, most: 100 }, ..hero }, 0, 100);
        (hero.health.now - 1, 999 - stomach(&hero))
    };
    assert_eq!(after(plain()), (30, 50));
    assert_eq!(after(wearing("ring-regeneration")), (60, 100));
    assert_eq!(after(wearing("eye-of-the-aethiopica")), (60, 50));
    assert_eq!(after(wearing("ring-hunger")), (30, 100));
}

#[test]
fn a_blessed_antidote_gives_poison_resistance_for_a_time() {
    let game = room(plain()).using(with_curse("potion-antidote", CurseState::Blessed));
    let resists =
        |turns| aged(game.lead().clone(), 0, turns).has(rules(), Intrinsics::POISON_RESISTANCE);
    assert!(resists(198) && !resists(199));
}

#[test]
fn a_cockatrice_petrifies_a_bare_hand_that_hits_it_or_lifts_its_corpse() {
    let (petrifying, fists) = (Outcome::Began(Condition::Petrifying), hero("barbarian", 30));
    assert!(Riposte("cockatrice").until(&fists, petrifying).is_some());
    for guard in ["leather-gloves", "mace"] {
        assert!(
            Riposte("cockatrice").until(&equipped(fists.clone(), &[guard]), petrifying).is_none()
        );
    }

    let is_risky = |hero: Creature| {
        let game = room(hero).with_lying(MIDDLE, corpse("cockatrice"));
        (0..100).map(|seed| game.clone().seeded(seed)).any(|mut game| {
            game.pick_up(lead(), 0).unwrap();
            game.lead().is(Condition::Petrifying)
        })
    };
    assert!(is_risky(plain()) && !is_risky(wearing("leather-gloves")));
}
