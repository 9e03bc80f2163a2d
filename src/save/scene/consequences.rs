//! What a battle has left for the game to carry out, to and from its records.

use crate::rules::Rules;
use crate::rules::combat::Consequence;
use crate::rules::magic::WorldEffect;
use crate::save::flaw::{Blame, Checked, within};
use crate::save::ids::known;
use crate::save::layout::scene::{ConsequenceRecord, Sequel};
use crate::save::layout::{Ordinal, Text};
use crate::text::Keyword;

pub(super) fn record(consequence: &Consequence) -> ConsequenceRecord {
    let (sequel, id, name, span) = match *consequence {
        Consequence::Used(kind) => (Sequel::Used, kind.number(), String::new(), None),
        Consequence::Banished(kind) => (Sequel::Banished, kind.number(), String::new(), None),
        Consequence::Identified(kind) => (Sequel::Identified, kind.number(), String::new(), None),
        Consequence::Worked(effect, span) => match effect {
            WorldEffect::Bless(it) => (Sequel::Bless, 0, it.spelling(), span),
            WorldEffect::Wonder(it) => (Sequel::Wonder, 0, it.spelling(), span),
            WorldEffect::Detect(it) => (Sequel::Detect, 0, it.spelling(), span),
            WorldEffect::Shape(it) => (Sequel::Shape, 0, it.spelling(), span),
            WorldEffect::Quake(radius) => (Sequel::Quake, radius.into(), String::new(), span),
            WorldEffect::Travel(it) => (Sequel::Travel, 0, it.spelling(), span),
        },
    };
    let (name, lasts, turns) = (Text::fitting(&name), span.is_some(), span.unwrap_or(0));
    ConsequenceRecord { sequel: Ordinal(sequel), id, name, lasts, turns }
}

pub(super) fn restore(record: &ConsequenceRecord, rules: &Rules) -> Checked<Consequence> {
    let ConsequenceRecord { id, ref name, .. } = *record;
    let monster = || known(&rules.monsters.names, "monster", id).field("id");
    let effect = match record.sequel.0 {
        Sequel::Used => {
            return known(&rules.items.names, "item", id).field("id").map(Consequence::Used);
        }
        Sequel::Banished => return monster().map(Consequence::Banished),
        Sequel::Identified => return monster().map(Consequence::Identified),
        Sequel::Quake => Ok(WorldEffect::Quake(within(id, 0..=u8::MAX.into()).field("id")? as u8)),
        Sequel::Bless => name.keyword().map(WorldEffect::Bless),
        Sequel::Wonder => name.keyword().map(WorldEffect::Wonder),
        Sequel::Detect => name.keyword().map(WorldEffect::Detect),
        Sequel::Shape => name.keyword().map(WorldEffect::Shape),
        Sequel::Travel => name.keyword().map(WorldEffect::Travel),
    };
    Ok(Consequence::Worked(effect.field("name")?, record.lasts.then_some(record.turns)))
}
