//! Where each fighter stands and what it is under, to and from a scene's sections.

use crate::rules::combat::{Battle, Body, FIELD_SIZE, Fighter, FighterId, Part, Roster, Side};
use crate::rules::{Condition, Conditions, Creature, Expiry, Square};
use crate::save::flaw::{Blame, Checked, Flaw, each, ensure, within};
use crate::save::layout::scene::{self, FighterRecord, SquareRecord, UnderRecord};
use crate::save::layout::{Ordinal, Scene, Text};
use crate::text::Keyword;

impl From<Square> for SquareRecord {
    fn from(Square { x, y }: Square) -> Self {
        Self { x, y }
    }
}

impl From<&SquareRecord> for Square {
    fn from(&SquareRecord { x, y }: &SquareRecord) -> Self {
        Self { x, y }
    }
}

pub(super) fn write(scene: &mut Scene, battle: &Battle) {
    for (id, fighter) in battle.roster.iter() {
        scene.fighters.push(FighterRecord::of(battle, id));
        let conditions = fighter.creature.conditions.all();
        scene.under.extend(conditions.map(|it| UnderRecord::of(id, it)));
    }
}

/// `creatures` are the members, and then the monsters.
pub(super) fn restore(scene: &Scene, creatures: Vec<Creature>) -> Checked<Roster> {
    let (count, found) = (creatures.len(), scene.fighters.len());
    ensure(found == count, format_args!("expected {count} of these, found {found}"))
        .field("fighters")?;
    let pairs = scene.fighters.iter().zip(creatures);
    let mut fighters = each(pairs, |(record, it)| record.restore(it, count)).field("fighters")?;
    each(&scene.under, |record| {
        let index = within(record.fighter.into(), 0..=count - 1).field("fighter")?;
        record.restore(&mut fighters[index].creature.conditions)
    })
    .field("under")?;
    Ok(Roster { fighters })
}

/// Counts from 1, so that 0 is no one.
fn ordinal(index: Option<usize>) -> u16 {
    index.map_or(0, |index| index as u16 + 1)
}

impl FighterRecord {
    fn of(battle: &Battle, id: FighterId) -> Self {
        let fighter = &battle[id];
        let start = battle.footing.as_ref().and_then(|footing| footing.places.get(id.0));
        Self {
            side: Ordinal(fighter.side),
            square: fighter.at.into(),
            start: start.copied().unwrap_or(fighter.at).into(),
            facing: Ordinal(fighter.facing),
            status: Ordinal(fighter.creature.conditions.status_beneath()),
            points: fighter.points,
            turn: ordinal(battle.turns.queue.iter().position(|&next| next == id)),
            begun: fighter.begun,
            engaged: fighter.engaged,
            fled: fighter.fled,
            part: Ordinal(fighter.part),
            size: fighter.size,
            attitude: Ordinal(fighter.attitude),
            quarry: ordinal(fighter.quarry.map(|quarry| quarry.0)),
            found: ordinal(fighter.found.map(|(foe, _)| foe.0)),
            found_on: fighter.found.map(|(_, square)| square).unwrap_or_default().into(),
        }
    }

    /// `count` is how many fighters there are.
    fn restore(&self, creature: Creature, count: usize) -> Checked<Fighter> {
        let other = |ordinal: u16| {
            within(ordinal.into(), 0..=count).map(|it| it.checked_sub(1).map(FighterId))
        };
        let is_turncoat = creature.is_adventurer() && self.side.0 != Side::Party;
        ensure(!is_turncoat, "a member is on the party's side").field("side")?;
        let is_plain = (self.part.0, self.size) == (Part::Principal, 1);
        ensure(is_plain || !creature.is_adventurer(), "a member is a principal, and of size 1")?;
        let body = Body { corner: (&self.square).into(), size: self.size };
        let fits = body.squares().all(|square| square.index(FIELD_SIZE).is_some());
        ensure(fits, "it reaches off the field").field("size")?;
        Ok(Fighter {
            creature: Creature { conditions: self.status.0.into(), ..creature },
            side: self.side.0,
            at: (&self.square).into(),
            facing: self.facing.0,
            points: self.points,
            fled: self.fled,
            attitude: self.attitude.0,
            part: self.part.0,
            size: self.size,
            found: other(self.found).field("found")?.map(|foe| (foe, (&self.found_on).into())),
            quarry: other(self.quarry).field("quarry")?,
            engaged: self.engaged,
            begun: self.begun,
        })
    }
}

impl UnderRecord {
    fn of(fighter: FighterId, (condition, strength, expiry): (Condition, i32, Expiry)) -> Self {
        let (expiry, left) = match expiry {
            Expiry::Turns(turns) => (scene::Expiry::Turns, turns.into()),
            Expiry::Rounds(rounds) => (scene::Expiry::Rounds, rounds),
            Expiry::Hits(hits) => (scene::Expiry::Hits, hits),
            Expiry::EndOfBattle => (scene::Expiry::Battle, 0),
            Expiry::WhenCured => (scene::Expiry::Cure, 0),
        };
        let name = Text::fitting(&condition.spelling());
        Self { fighter: fighter.0 as u16, name, strength, expiry: Ordinal(expiry), left }
    }

    fn restore(&self, conditions: &mut Conditions) -> Checked<()> {
        let condition: Condition = self.name.keyword().field("name")?;
        let expiry = match self.expiry.0 {
            scene::Expiry::Turns if Condition::COUNTED.contains(&condition) => {
                Expiry::Turns(within(self.left, 1..=u16::MAX.into()).field("left")? as u16)
            }
            scene::Expiry::Cure if condition == Condition::Paralyzed => Expiry::WhenCured,
            scene::Expiry::Rounds => Expiry::Rounds(self.left),
            scene::Expiry::Hits => Expiry::Hits(self.left),
            scene::Expiry::Battle => Expiry::EndOfBattle,
            scene::Expiry::Turns | scene::Expiry::Cure => {
                return Err(Flaw::new(format_args!("{condition} does not end so"))).field("expiry");
            }
        };
        conditions.set(condition, self.strength, expiry);
        Ok(())
    }
}
