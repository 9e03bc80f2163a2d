//! Where intrinsics come from, and that they go with what brought them.

use std::sync::Arc;

use crate::rules::combat::Aura;
use crate::rules::magic::{CreatureEffect, Effect, Outcome, Power};
use crate::rules::{Creature, Id, Intrinsics, ItemKind, Monster, Origin, intrinsic};
use crate::tests::depths::fixture::*;
use crate::tests::depths::floors::dungeons;
use crate::tests::depths::play::*;

fn origins(creature: &Creature, intrinsic: Intrinsics) -> Vec<String> {
    intrinsic::origins_of(creature, rules(), intrinsic)
        .map(|origin| origin.describe(rules()))
        .collect()
}

#[test]
fn an_intrinsic_goes_with_the_item_that_gave_it() {
    let mut game = room(equipped(plain(), &["boots-of-jumping", "orb-of-fate"]));
    assert_eq!(origins(game.lead(), Intrinsics::JUMPING), ["from the Boots of Jumping"]);
    game.toggle_ready(lead(), 0).unwrap();
    let halvings = Intrinsics::HALF_PHYSICAL_DAMAGE | Intrinsics::HALF_SPELL_DAMAGE;
    assert_eq!(game.lead().intrinsics(rules()), halvings);
    game.trade(lead(), 1, member(1)).unwrap();
    assert_eq!(game.lead().intrinsics(rules()), Intrinsics::empty());
    assert_eq!(game.member(member(1)).intrinsics(rules()), halvings);
}

#[test]
fn an_intrinsic_goes_with_the_form_that_gave_it_and_a_form_hides_one_s_race() {
    let mut bat = shaped("bat");
    assert_eq!(origins(&bat, Intrinsics::FLYING), ["from Bat form"]);
    bat.revert();
    assert_eq!(bat.intrinsics(rules()), Intrinsics::empty());
    let elf = hero("elf", 9);
    assert_eq!(origins(&elf, Intrinsics::INFRAVISION), ["by race"]);
    assert!(!Creature { form: shaped("newt").form, ..elf }.has(rules(), Intrinsics::INFRAVISION));
}

#[test]
fn an_intrinsic_goes_with_the_level_that_gave_it_and_comes_back_with_it() {
    let lost = Outcome::Lost(Intrinsics::SPEED);
    let arena = Assault::Blows("wight").until(&hero("valkyrie", 7), lost).unwrap();
    assert!(!arena.creature(HERO).has(rules(), Intrinsics::SPEED));
    let mut game = room(arena.creature(HERO).clone()).using(item("potion-restore-experience"));
    assert_eq!(origins(game.lead(), Intrinsics::SPEED), ["from level 7"]);
    assert!(game.news().contains("now has speed"));
}

#[test]
fn an_intrinsic_with_two_sources_outlasts_either() {
    let mut game = room(wearing("helm-of-telepathy")).eating(corpse("floating-eye"));
    game.toggle_ready(lead(), 0).unwrap();
    let left: Vec<_> = intrinsic::origins_of(game.lead(), rules(), Intrinsics::TELEPATHY).collect();
    assert_eq!(left, [Origin::Corpse(monster("floating-eye"))]);
}

fn granted_by(power: &Arc<Power>) -> Intrinsics {
    let own = power.possible_effects().map(|effect| match effect {
        Effect::Creature(CreatureEffect::Grant(intrinsics, _))
        | Effect::Creature(CreatureEffect::Toggle(intrinsics)) => *intrinsics,
        _ => Intrinsics::empty(),
    });
    let prizes = power.lottery.iter().flat_map(|it| &it.prizes).map(|(_, prize)| prize);
    own.chain(power.sequels.iter().chain(prizes).map(granted_by)).collect()
}

fn from_item(kind: Id<ItemKind>) -> Intrinsics {
    let kind = &rules().items[kind];
    kind.grants.iter().map(|it| it.intrinsics).chain(kind.power.iter().map(granted_by)).collect()
}

/// By its bite or its flesh.
fn from_monster(monster: &Monster) -> Intrinsics {
    let meat = monster.meat.iter().flat_map(|meat| &meat.power);
    monster.touch.iter().chain(meat).map(granted_by).collect()
}

#[test]
fn every_intrinsic_and_aura_has_a_source_in_generated_dungeons() {
    let charts =
        || dungeons().iter().flat_map(|game| game.state().atlas.iter().map(|(_, chart)| chart));
    let items = || charts().flat_map(|it| it.heaps.values()).flat_map(|it| &it.items);
    let bands = charts().flat_map(|it| it.bands.values()).flat_map(|it| &it.troops);
    let monsters: Vec<_> = bands.map(|&(_, id)| &rules().monsters[id]).collect();
    let fixtures = charts().flat_map(|it| it.fixtures.values());

    let found: Intrinsics = (items().map(|it| from_item(it.kind)))
        .chain(monsters.iter().map(|it| from_monster(it)))
        .chain(fixtures.flat_map(|&id| &world().fixtures[id].power).map(granted_by))
        .collect();
    assert!(items().any(|it| it.kind == item("potion-polymorph").kind));
    let shapes = ["newt", "bat", "xorn"].map(|key| shaped(key).intrinsics(rules()));
    let prizes = rules().callings.iter().flat_map(|(_, calling)| calling.prize).map(from_item);
    let gained = found | shapes.into_iter().chain(prizes).collect();
    // Prayer needs nothing that has to be found, and a Knight brings a steed.
    assert_eq!(Intrinsics::all() - gained, Intrinsics::INVULNERABILITY | Intrinsics::RIDING);

    let borne: Intrinsics = monsters.iter().map(|it| it.intrinsics).collect();
    assert!(found.contains(Aura::all_intrinsics()) && borne.contains(Aura::all_intrinsics()));
}
