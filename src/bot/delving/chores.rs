//! What the party does between one move and the next: cures, rest, study, and its packs.

use super::appraisal::{benefit, best_upgrade, is_troubled};
use super::{devotion, pets, supplies, unknowns};
use crate::bot::controls::Controls;
use crate::bot::{Bot, Setback, health, shopping};
use crate::game::{Game, Halt, Member, Target, Temper, powers, wants};
use crate::rules::magic::{Area, Caster, CreatureEffect, Effect, Mastery, Source, casting, study};
use crate::rules::{
    Answer, Attribute, Creature, Gear, Hunger, Intrinsics, Item, ItemTraits, equipment, prayer,
};

/// At one halt. Monsters may keep breaking in on them.
const CHORE_LIMIT: u32 = 60;
/// A corpse is eaten by someone who has less than this in the stomach.
const APPETITE: i32 = 700;
/// And a spell is cast by someone who has less than this.
const PECKISH: i32 = 400;
/// In steps.
const BREATHING_SPACE: i16 = 8;

/// Each does one thing if there is one to do, and tells whether there was. The most urgent is first.
const CHORES: [fn(&mut Controls) -> bool; 15] = [
    cast_remedy,
    use_beneficial_item,
    pray,
    devotion::worship,
    conjure_dinner,
    grow,
    study,
    unknowns::investigate,
    equip,
    lighten,
    pick_up,
    eat_corpse,
    enchant,
    pets::tend,
    rest,
];

/// Whether someone will die unless something is done.
pub(super) fn is_urgent(game: &Game) -> bool {
    game.party().failing().next().is_some()
}

/// A save made now would open on the same fight, with the same dice, however often it was loaded.
fn is_hunted(game: &Game) -> bool {
    game.chart().bands.iter().any(|(square, band)| {
        !band.is_settled(game.rules())
            && band.temper == Temper::Awake
            && !game.site().is_guarded(*square)
            && (square.steps_to(game.state().place.at) <= BREATHING_SPACE
                || game.senses().is_deadly(*square))
    })
}

impl Bot<'_> {
    /// Saves afterwards, if the party is then sound.
    pub(super) fn do_chores(&mut self) -> Result<(), Setback> {
        let game = self.controls.game();
        let is_stale = game.phase_count() != self.tended_in
            || !game.site().underfoot().is_empty()
            || is_urgent(game)
            || !health::is_sound(game);
        if !is_stale {
            return Ok(());
        }
        self.repeat_chore(CHORE_LIMIT, |controls| CHORES.iter().any(|chore| chore(controls)))?;
        let game = self.controls.game();
        let has_fought =
            std::mem::replace(&mut self.tended_in, game.phase_count()) != game.phase_count();
        if game.party().members.iter().any(|member| !member.is_living()) {
            return Err(Setback::Loss);
        }
        if has_fought && health::is_sound(game) && !is_urgent(game) && !is_hunted(game) {
            self.save();
        }
        Ok(())
    }
}

/// A spell for whoever has a trouble that it would end.
fn cast_remedy(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let patients = Member::all().filter(|&who| is_troubled(rules, game.member(who)));
    let remedy = patients
        .flat_map(|patient| game.party().able().map(move |who| (who, patient)))
        .find_map(|(who, patient)| {
            let caster = game.member(who);
            let helps = |&source: &Source| {
                let power = game
                    .check_power(who, source, Halt::Standing)
                    .ok()
                    .filter(|_| casting::cost(caster, rules, source) <= caster.magic.now);
                power.is_some_and(|it| {
                    it.area.picks_member()
                        && !it.has_effect(|it| *it == Effect::Creature(CreatureEffect::Polymorph))
                        && benefit(rules, it, Caster::of(rules, caster), game.member(patient)) > 0
                })
            };
            Some((who, casting::spell_sources(caster, rules).find(helps)?, patient))
        });
    remedy.inspect(|&(who, source, patient)| controls.invoke(who, source, patient.into())).is_some()
}

/// Uses an item on whoever would gain by it. A potion must first be handed over.
fn use_beneficial_item(controls: &mut Controls) -> bool {
    let game = controls.game();
    let found = game.party().holdings().find_map(|(holder, slot, item)| {
        let patient = supplies::beneficiary(game, item)?;
        let area = game.rules().items[item.kind].power.as_ref()?.area;
        let user = if area == Area::User {
            patient
        } else if game.member(holder).can_act() {
            holder
        } else {
            game.party().leader()
        };
        let is_possible = if user == holder {
            game.check_power(user, Source::Item(slot), Halt::Standing).is_ok()
        } else {
            can_pass(game, item, user)
        };
        is_possible.then_some((holder, slot, user, patient))
    });
    let Some((holder, slot, user, patient)) = found else { return false };
    if holder == user {
        controls.invoke(user, Source::Item(slot), patient.into());
    } else {
        controls.pass_item(holder, slot, user);
    }
    true
}

fn can_pass(game: &Game, item: Item, to: Member) -> bool {
    !item.readied && equipment::stow(&mut game.member(to).clone(), game.rules(), item).is_ok()
}

fn pray(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let is_desperate = |member: &Creature| {
        member.conditions.is_fatal()
            || member.hunger() >= Some(Hunger::Weak)
            || member.has(rules, Intrinsics::LYCANTHROPY)
    };
    let is_heard = |member: &Creature| {
        prayer::foresee(member) == Some(Answer::Pleased) && game.site().listening_altar().is_none()
    };
    let petitioner = game
        .party()
        .able()
        .find(|&who| is_desperate(game.member(who)) && is_heard(game.member(who)));
    petitioner.inspect(|&who| controls.pray(who)).is_some()
}

/// Those who can feed themselves by magic leave the rations to the others.
fn conjure_dinner(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let peckish = game
        .party()
        .able()
        .filter(|&who| game.member(who).stomach.is_some_and(|it| it.nutrition < PECKISH));
    let spells =
        Vec::from_iter(peckish.flat_map(|who| {
            casting::spell_sources(game.member(who), rules).map(move |it| (who, it))
        }));
    let dinner = spells.into_iter().find(|&(who, source)| {
        let sates = game
            .check_power(who, source, Halt::Standing)
            .is_ok_and(|it| it.always_does(&Effect::Creature(CreatureEffect::Sate)));
        sates && casting::cost(game.member(who), rules, source) <= game.member(who).magic.now
    });
    dinner.inspect(|&(who, source)| controls.invoke(who, source, who.into())).is_some()
}

/// Those who live by magic put their points into it first.
fn grow(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let growth = Member::all().filter(|&who| game.member(who).stat_points > 0).find_map(|who| {
        let member = game.member(who);
        let has_room =
            |attribute: &_| member.attributes[*attribute] < rules.tables.maximums[*attribute];
        let casting = |is_pure| {
            member
                .discipline(rules)
                .filter(|it| it.is_pure() == is_pure)
                .map(|it| it.attribute())
                .filter(has_room)
        };
        let bodily = shopping::next_growth(member).filter(has_room);
        let is_incidental = matches!(bodily, Some(Attribute::Luck | Attribute::Charisma));
        let choice = if is_incidental {
            casting(true).or(casting(false)).or(bodily)
        } else {
            casting(true).or(bodily)
        };
        Some((who, choice?))
    });
    growth.inspect(|&(who, attribute)| controls.improve(who, attribute)).is_some()
}

/// Spells that harm or heal are learnt first.
fn study(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let lesson =
        game.party().able().filter(|&who| study::due(game.member(who), rules) > 0).find_map(
            |who| {
                let student = game.member(who);
                let open = powers::at_hand(game.site(), game.member(who)).into_iter().filter_map(
                    |source| match source {
                        Source::Book(id)
                            if study::mastery(student, rules, id) == Mastery::Unknown =>
                        {
                            casting::check_reading(
                                student,
                                rules,
                                source,
                                &game.facts().surroundings(),
                            )
                            .ok()?;
                            let is_vital = rules.book_spells[id].power.has_effect(|it| {
                                matches!(
                                    it,
                                    Effect::Creature(CreatureEffect::Damage(_))
                                        | Effect::Creature(CreatureEffect::Heal(_))
                                        | Effect::Creature(CreatureEffect::Sate)
                                )
                            });
                            Some((is_vital, id))
                        }
                        _ => None,
                    },
                );
                open.max().map(|(_, id)| (who, id))
            },
        );
    lesson.inspect(|&(who, id)| controls.invoke(who, Source::Book(id), who.into())).is_some()
}

/// Moves one item a step towards being worn by whoever would gain by it, or read by whoever can.
fn equip(controls: &mut Controls) -> bool {
    let game = controls.game();
    let loose = || game.party().holdings().filter(|(.., item)| !item.readied);
    let book = loose().find_map(|(holder, slot, item)| {
        let reader = wants::reader(game.party(), game.rules(), item)
            .filter(|&it| can_pass(game, item, it))?;
        (!supplies::is_worth_keeping(game, holder, slot, item)).then_some((holder, slot, reader))
    });
    if let Some((holder, slot, reader)) = book {
        controls.pass_item(holder, slot, reader);
        return true;
    }
    let upgrade = loose().find_map(|(holder, slot, item)| {
        let upgrade = best_upgrade(game, item)
            .filter(|it| it.wearer == holder || can_pass(game, item, it.wearer))?;
        Some((holder, slot, upgrade))
    });
    let Some((holder, slot, upgrade)) = upgrade else { return false };
    if upgrade.wearer != holder {
        controls.pass_item(holder, slot, upgrade.wearer);
        return true;
    }
    for slot in upgrade.rival.into_iter().chain([slot]) {
        controls.with_item(holder, slot, "Ready");
        controls.back_out();
    }
    true
}

fn lighten(controls: &mut Controls) -> bool {
    let game = controls.game();
    let is_junk = |&(who, slot, item): &(Member, usize, Item)| {
        !item.readied
            && !game.site().is_in_shop()
            && !supplies::is_worth_keeping(game, who, slot, item)
    };
    let Some((who, slot, _)) = game.party().holdings().find(is_junk) else { return false };
    controls.with_item(who, slot, "Drop");
    controls.back_out();
    true
}

fn pick_up(controls: &mut Controls) -> bool {
    let (game, is_ware) = (controls.game(), controls.game().site().is_in_shop());
    let find = game
        .site()
        .underfoot()
        .iter()
        .enumerate()
        .find_map(|(index, &item)| Some((supplies::taker(game, item, is_ware)?, index)));
    find.inspect(|&(who, index)| {
        controls.with_find(who, index, if is_ware { "Buy" } else { "Take" })
    })
    .is_some()
}

/// Only what is fresh and can do nothing but good.
fn eat_corpse(controls: &mut Controls) -> bool {
    let (game, rules) = (controls.game(), controls.game().rules());
    let is_wholesome = |effect: &Effect| match effect {
        Effect::Creature(CreatureEffect::Grant(intrinsics, _)) => {
            !intrinsics.intersects(Intrinsics::BURDENS)
        }
        effect => matches!(
            effect,
            Effect::Creature(CreatureEffect::GainLevel)
                | Effect::Creature(CreatureEffect::Raise(_))
                | Effect::Creature(CreatureEffect::Heal(_))
        ),
    };
    let meal = game.site().underfoot().iter().enumerate().find_map(|(index, &corpse)| {
        let is_fresh = devotion::bearer(game, corpse).is_none()
            && corpse.is(rules, ItemTraits::CORPSE)
            && !corpse.is_tainted(rules, game.state().delve.turn + 1)
            && !game.site().is_in_shop();
        let monster = corpse.carcass(rules).filter(|it| is_fresh && it.race.is_none())?;
        let power = monster.meat.as_ref()?.power.as_ref();
        let stomach = |who| game.member(who).stomach.map_or(0, |it| it.nutrition);
        let room = if power.is_some() { Hunger::WELL_FED } else { APPETITE };
        let eater = game
            .party()
            .able()
            .min_by_key(|&who| stomach(who))
            .filter(|&who| stomach(who) < room)?;
        power.is_none_or(|it| it.possible_effects().all(is_wholesome)).then_some((eater, index))
    });
    meal.inspect(|&(who, index)| controls.with_find(who, index, "Eat")).is_some()
}

/// Reads a scroll of enchantment over the least enchanted weapon, armor or shield in use.
fn enchant(controls: &mut Controls) -> bool {
    let game = controls.game();
    let work = game
        .party()
        .holdings()
        .filter(|&(.., item)| supplies::enchants(game.rules(), item))
        .find_map(|(who, slot, _)| {
            let source = Source::Item(slot);
            game.check_power(who, source, Halt::Standing).ok()?;
            let targets = powers::craft_targets(game.party(), game.rules(), who, source)
                .into_iter()
                .filter_map(|(holder, slot)| {
                    let item = game.member(holder).pack.get(slot).ok()?;
                    let is_main = matches!(
                        item.gear(game.rules()),
                        Some(Gear::Weapon | Gear::Armor | Gear::Shield)
                    );
                    (item.readied && is_main).then_some((item.plus, holder, slot))
                });
            targets.min().map(|(_, holder, slot)| (who, source, Target::Item(holder, slot)))
        });
    work.inspect(|&(who, source, target)| controls.invoke(who, source, target)).is_some()
}

fn rest(controls: &mut Controls) -> bool {
    health::rest(controls, health::FRESH)
}
