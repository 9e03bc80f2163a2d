//! Keeps the party fit between fights: cures, rest, light and wards.

use super::controls::Controls;
use super::{fees, gear};
use crate::game::{Game, Halt, Member, Rest, Setting};
use crate::hardware::keyboard::Key;
use crate::rules::magic::{CreatureEffect, Effect, PartyEffect, Source, WorldEffect, casting};
use crate::rules::{Creature, Pool, Status};
use crate::screens::ScreenName;

/// The percentages of each member's hit points, and of the party's magic, that will do.
#[derive(Clone, Copy)]
pub(super) struct Fitness {
    health: i32,
    magic: i32,
}

/// For walking on.
pub(super) const FIT: Fitness = Fitness { health: 55, magic: 35 };
/// For walking into a fight.
pub(super) const READY: Fitness = Fitness { health: 75, magic: 55 };
/// For facing a master, or leaving town.
pub(super) const FRESH: Fitness = Fitness { health: 90, magic: 85 };

const AILMENTS: [Status; 4] = [Status::Poisoned, Status::Paralyzed, Status::Stoned, Status::Dead];
const LIGHTS: [PartyEffect; 4] =
    [PartyEffect::MagicLantern, PartyEffect::Lantern, PartyEffect::Torch, PartyEffect::Light];

pub(super) fn anyone_is(game: &Game, status: Status) -> bool {
    game.party().members.iter().any(|member| member.status() == status)
}

pub(super) fn is_at_least(game: &Game, fitness: Fitness) -> bool {
    let has = |pool: Pool, percent| 100 * pool.now >= percent * pool.most;
    let magic = game.party().living().fold(Pool::default(), |sum, it| Pool {
        now: sum.now + it.magic.now,
        most: sum.most + it.magic.most,
    });
    has(magic, fitness.magic)
        && game.party().living().all(|it| it.can_act() && has(it.health, fitness.health))
}

/// Rest also brings back the magic for a cure. It harms the poisoned, who must be cured first.
pub(super) fn wants_rest(game: &Game, fitness: Fitness) -> bool {
    let studying = game.party().living().any(|member| member.lore.study_left().is_some());
    let treatable = Member::all().any(|who| knows_cure(game, game.member(who).status()));
    (studying || treatable || !is_at_least(game, fitness)) && !anyone_is(game, Status::Poisoned)
}

/// Whether the game is worth saving: everyone is well, and could stand a fight.
pub(super) fn is_sound(game: &Game) -> bool {
    game.party().members.iter().all(|member| member.status() == Status::Ok)
        && is_at_least(game, FIT)
}

/// Whether the party has ailments that it can neither cure nor pay to have cured.
pub(super) fn is_ruined(game: &Game) -> bool {
    let fee = |who| {
        let status = game.member(who).status();
        let curable = status == Status::Poisoned || knows_cure(game, status);
        fees::remedy_fee(game, who).filter(|_| !curable)
    };
    Member::all().filter_map(fee).sum::<u32>() > game.party().purse.gold
}

fn knows_cure(game: &Game, status: Status) -> bool {
    let cures = |member: &Creature| {
        casting::spells(member, game.rules()).any(|(_, spell)| {
            spell.cost <= member.magic.most
                && spell.power.always_does(&Effect::Creature(CreatureEffect::Cure(status)))
        })
    };
    AILMENTS.contains(&status) && game.party().living().any(cures)
}

/// Treats one ailment by a spell or an item, and tells whether it did.
pub(super) fn treat(controls: &mut Controls) -> bool {
    Member::all().any(|who| {
        let status = controls.game().member(who).status();
        AILMENTS.contains(&status)
            && invoke(controls, |it| *it == Effect::Creature(CreatureEffect::Cure(status)), who)
    })
}

/// Casts cures and rests until well, if the party is below `fitness`. Tells whether it tried.
pub(super) fn rest(controls: &mut Controls, fitness: Fitness) -> bool {
    let game = controls.game();
    let rests = game.check_rest().is_ok()
        && game.facts().check_leisure().is_ok()
        && Rest::needed(game.party(), game.rules(), None) > 0
        && wants_rest(game, fitness);
    if rests {
        controls.choose("Encamp");
        controls.choose("Heal and Rest");
        controls.back_out();
    }
    rests
}

/// The bot has no need to see, but whoever watches its recording has.
pub(super) fn make_light(controls: &mut Controls) {
    let game = controls.game();
    if game.map().setting == Setting::Dungeon && game.senses().light() == 0 {
        LIGHTS.into_iter().any(|light| start_party_effect(controls, light));
    }
}

pub(super) fn start_party_effect(controls: &mut Controls, party_effect: PartyEffect) -> bool {
    !controls.game().party().effects.has(party_effect)
        && invoke(
            controls,
            |it| *it == Effect::World(WorldEffect::Bless(party_effect)),
            Member::default(),
        )
}

/// Casts any healing spell, for the sake of the dice that it rolls.
pub(super) fn cast_idle_cure(controls: &mut Controls) -> bool {
    invoke(
        controls,
        |it| matches!(it, Effect::Creature(CreatureEffect::Heal(_))),
        Member::default(),
    )
}

/// Uses the cheapest spell, or else an item, that has a `wanted` effect. Tells whether it could.
fn invoke(controls: &mut Controls, wanted: impl Fn(&Effect) -> bool, target: Member) -> bool {
    let game = controls.game();
    let serves = |who, source| {
        game.check_power(who, source, Halt::Encamped)
            .is_ok_and(|power| power.certain_effects().any(&wanted))
    };
    let spells = game.party().able().flat_map(|who| {
        let book = casting::spells(game.member(who), game.rules()).enumerate();
        book.map(move |(row, (id, spell))| (spell.cost, who, row, id))
    });
    let spell = spells.filter(|&(_, who, _, id)| serves(who, Source::Spell(id))).min();
    let item = gear::holdings(game).find(|held| serves(held.who, Source::Item(held.slot)));
    if let Some((_, who, row, _)) = spell {
        controls.choose("Encamp");
        controls.choose("Use Magic");
        controls.choose_member(who);
        controls.highlight(row);
        controls.press(Key::Enter);
    } else if let Some(held) = item {
        controls.open_pack(held.who, held.slot);
        controls.choose("Use");
    } else {
        return false;
    }
    if controls.screen() == ScreenName::PickMember {
        controls.choose_member(target);
    }
    controls.back_out();
    true
}
