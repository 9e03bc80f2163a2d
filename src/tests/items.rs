//! Carrying, readying, using, dropping, trading and sharing out items.

use super::fixture::*;
use crate::game::{self, Halt, Member, sharing};
use crate::rules::combat::Aim;
use crate::rules::magic::Source;
use crate::rules::{Attribute, Class, Creature, PACK_SIZE, Refusal, equipment};

fn strong(class: Class) -> Creature {
    let mut hero = hero(class, 1);
    hero.attributes[Attribute::Strength] = 17;
    hero
}

fn ready(mut creature: Creature, key: &str) -> Result<(), Refusal> {
    creature.pack.add(rules(), item(key))?;
    let slot = creature.pack.items().len() - 1;
    equipment::toggle_ready(&mut creature, rules(), slot)
}

#[test]
fn a_pack_holds_twelve_items() {
    let mut pack = hero(Class::Thief, 1).pack;
    let stowed = (0..13).map(|_| pack.add(rules(), item("knife"))).collect::<Vec<_>>();
    assert_eq!(stowed[11..], [Ok(()), Err(Refusal::PackFull)]);
}

#[test]
fn readying_needs_the_strength() {
    let too_low = Err(Refusal::TooLow(Attribute::Strength, 11));
    assert_eq!(ready(hero(Class::Fighter, 1), "chain-armor"), too_low);
    assert_eq!(ready(hero(Class::Fighter, 1), "mace"), Ok(()));
}

#[test]
fn there_are_two_hands_and_one_weapon_at_a_time() {
    let holding = |key| equipped(strong(Class::Fighter), &[key]);
    assert_eq!(ready(holding("halberd"), "shield"), Err(Refusal::HandsFull));
    assert_eq!(ready(holding("knife"), "dagger"), Err(Refusal::InTheWay("Knife".into())));
    assert_eq!(ready(holding("knife"), "shield"), Ok(()));
}

#[test]
fn clerics_take_only_blunt_weapons() {
    for key in ["mace", "hammer", "flail", "silver-mace"] {
        assert_eq!(ready(strong(Class::Cleric), key), Ok(()));
    }
    for key in ["knife", "broadsword", "long-bow"] {
        assert_eq!(ready(strong(Class::Cleric), key), Err(Refusal::Sharp));
    }
}

#[test]
fn readied_gear_counts_until_it_is_unreadied() {
    let mut fighter = equipped(strong(Class::Fighter), &["plate-armor", "shield", "flail"]);
    let profile = fighter.profile(rules());
    assert_eq!((profile.armor, profile.damage.to_string().as_str()), (6, "3D4+9"));
    equipment::toggle_ready(&mut fighter, rules(), 0).unwrap();
    assert_eq!(fighter.profile(rules()).armor, 1);
}

#[test]
fn enchantment_improves_gear_and_lightens_all_but_armor() {
    let profile = |keys| equipped(strong(Class::Fighter), keys).profile(rules());
    let plain = profile(&["chain-armor", "shield", "mace"]);
    let magic = profile(&["chain-armor+2", "shield+1", "mace+2"]);
    assert_eq!((magic.armor - plain.armor, magic.swiftness - plain.swiftness), (3, 3));
    assert_eq!((magic.to_hit - plain.to_hit, magic.damage), (-2, plain.damage.plus(2)));
    let needs = ["chain-armor+2", "shield+2", "mace+2"].map(|k| item(k).strength_needed(rules()));
    assert_eq!(needs, [11, 12, 8]);
}

#[test]
fn torches_and_lanterns_burn_away_to_give_light() {
    let mut game = game(0).carrying(thief(), &["torch", "lantern"]);
    let reaches = [(); 2].map(|()| {
        game.invoke(thief(), Source::Item(0), thief(), Halt::Standing).unwrap();
        game.senses().light()
    });
    assert_eq!(reaches, [2, 3]);
    assert_eq!(game.member(thief()).pack.items(), []);
}

#[test]
fn a_potion_of_speed_adds_1d6_movement() {
    let mut thief = hero(Class::Thief, 1);
    thief.pack.add(rules(), item("potion-of-speed")).unwrap();
    let gains = trials(|seed| {
        let mut arena = Arena::duel(seed, thief.clone(), "test-dummy");
        arena.aim(Aim::Invoke(Source::Item(0)), HERO).unwrap();
        arena.creature(HERO).profile(rules()).movement - 10
    });
    assert_dice("1d6", gains);
}

#[test]
fn readied_and_quest_items_cannot_be_dropped() {
    let mut game = game(0).carrying(thief(), &["knife", "soulseeker", "torch"]);
    game.toggle_ready(thief(), 0).unwrap();
    assert_eq!(game.drop_item(thief(), 0), Err(Refusal::InTheWay("Knife".into()).into()));
    assert_eq!(game.drop_item(thief(), 1), Err(Refusal::QuestItem.into()));
    game.drop_item(thief(), 2).unwrap();
    assert!(!game.party().has_item(item("torch").kind));
}

#[test]
fn trading_needs_room_and_an_unreadied_item() {
    let mut game = game(0).carrying(thief(), &["knife", "dagger"]).carrying(mage(), &["torch"; 12]);
    game.toggle_ready(thief(), 0).unwrap();
    assert_eq!(game.trade(thief(), 0, cleric()), Err(Refusal::InTheWay("Knife".into()).into()));
    assert_eq!(game.trade(thief(), 1, mage()), Err(Refusal::PackFull.into()));
    game.trade(thief(), 1, cleric()).unwrap();
    assert_eq!(game.member(cleric()).pack.items(), [item("dagger")]);
    assert_eq!(game.member(thief()).pack.items().len(), 1);
}

#[test]
fn the_pool_runs_from_armor_to_oddments_and_is_dealt_out() {
    let mut game = game(0).carrying(thief(), &["soulseeker", "potion-of-speed", "arrows"]);
    game = game.carrying(mage(), &["cloth-armor"]);
    let pool: Vec<_> =
        sharing::pool(game.party(), game.rules()).into_iter().map(|share| share.item).collect();
    assert_eq!(pool, ["cloth-armor", "soulseeker", "arrows", "potion-of-speed"].map(item));

    assert_eq!(game.distribute(&[None; 4]), Err(Refusal::QuestItem.into()));
    game.distribute(&[Some(cleric()), Some(cleric()), None, None]).unwrap();
    assert_eq!(game.member(cleric()).pack.items(), &pool[..2]);
    assert_eq!(sharing::pool(game.party(), game.rules()).len(), 2);
}

#[test]
fn no_one_is_dealt_more_than_a_pack_holds() {
    let mut game = game(0).carrying(mage(), &["torch"; 12]).carrying(thief(), &["knife"]);
    assert_eq!(
        game.distribute(&[Some(mage()); 13]),
        Err(game::Refusal::Overloaded("Mage".into(), PACK_SIZE))
    );
}

#[test]
fn a_quest_item_waits_for_room_when_every_pack_is_full() {
    let world = Variant::new().furnish("event 1 at . on utter mine\ngive soulseeker\nend").load();
    let mut game =
        Member::all().fold(game_in(&world, 0), |game, who| game.carrying(who, &["torch"; 12]));
    game.utter(thief(), "mine").unwrap();
    assert!(game.party().has_item(item("soulseeker").kind));
    game.drop_item(mage(), 0).unwrap();
    assert_eq!(game.member(mage()).pack.get(11), Ok(item("soulseeker")));
}
