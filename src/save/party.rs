//! The party, to and from a save's sections: what each member has beyond a character's record.

use enum_map::EnumMap;

use super::character::{own_pack, points, pool};
use super::flaw::{Blame, Checked, Flaw, each, ensure, exactly, within};
use super::ids::known;
use super::item::carry;
use super::layout::depths::{
    ArticleRecord, CarriedRecord, Condition, ConditionRecord, DueRecord, FormRecord, GiftRecord,
    LearntRecord, PracticeRecord, Source, VocationRecord, VowRecord,
};
use super::layout::{Bits, List, Ordinal, Sections, Text};
use crate::game::PARTY_SIZE;
use crate::rules::magic::Learnt;
use crate::rules::{
    Attributes, Career, Creature, EXERCISE_PER_POINT, Faith, Form, IntrinsicSource, Losses, Origin,
    Regrowth, Rules, Status, Stomach,
};

type Party = [Creature; PARTY_SIZE];

/// For one member. Far more than play can give, and few enough to look through at every step.
const GIFT_LIMIT: usize = 999;

/// A record for each of the things that `part` gives of each member.
fn listed<'a, P: IntoIterator, R>(
    party: &'a Party,
    part: impl Fn(&'a Creature) -> P,
    record: impl Fn(u8, P::Item) -> R + Copy,
) -> Vec<R> {
    let members = (0..).zip(party);
    members.flat_map(|(index, it)| part(it).into_iter().map(move |it| record(index, it))).collect()
}

pub(super) fn vocations(party: &Party) -> Vec<VocationRecord> {
    listed(
        party,
        |member| Some((member, member.career.as_ref()?, member.faith?, member.stomach?)),
        VocationRecord::of,
    )
}

pub(super) fn vows(party: &Party) -> Vec<VowRecord> {
    listed(
        party,
        |member| {
            member.faith.filter(|faith| {
                faith.is_crowned || faith.is_in_debt || faith.side_beneath.is_some()
            })
        },
        |member, faith| VowRecord {
            member,
            crowned: faith.is_crowned,
            in_debt: faith.is_in_debt,
            turned: faith.side_beneath.is_some(),
            own_side: Ordinal(faith.side_beneath.unwrap_or(faith.side)),
        },
    )
}

pub(super) fn dues(party: &Party) -> Vec<DueRecord> {
    listed(
        party,
        |member| {
            member
                .career
                .as_ref()
                .filter(|it| it.mana_gained != 0 || !it.boons.is_empty() || !it.undoing.is_empty())
        },
        |member, career| DueRecord {
            member,
            mana: career.mana_gained,
            undoing: Text::fitting(&career.undoing),
            boons: List::fitting(career.boons.iter().copied().map(Ordinal)),
        },
    )
}

pub(super) fn practice(party: &Party) -> Vec<PracticeRecord> {
    listed(
        party,
        |member| member.career.iter().flat_map(|it| it.practice).filter(|&(_, hits)| hits > 0),
        |member, (arm, hits)| PracticeRecord { member, arm: Ordinal(arm), hits },
    )
}

pub(super) fn memory(party: &Party) -> Vec<LearntRecord> {
    listed(
        party,
        |member| member.spellbook.learnt(),
        |member, learnt| LearntRecord {
            member,
            spell: learnt.spell.number(),
            forgotten: learnt.is_forgotten,
            proven: learnt.is_proven,
        },
    )
}

pub(super) fn conditions(party: &Party) -> Vec<ConditionRecord> {
    listed(
        party,
        |member| member.conditions.counted().map(|it| (it, member.conditions.turns(it))),
        |member, (condition, turns)| ConditionRecord {
            member,
            condition: Ordinal(Condition(condition)),
            turns,
        },
    )
}

pub(super) fn gifts(party: &Party) -> Vec<GiftRecord> {
    listed(party, |member| member.acquired.sources(), GiftRecord::of)
}

pub(super) fn forms(party: &Party) -> Vec<FormRecord> {
    listed(party, |member| member.form, FormRecord::of)
}

pub(super) fn packs(party: &Party) -> Vec<CarriedRecord> {
    listed(
        party,
        |member| &member.pack.items()[own_pack(member).len()..],
        |member, item| CarriedRecord { member, item: ArticleRecord::of(item) },
    )
}

/// Gives each of a section's records to its member, whose place reading has checked.
macro_rules! deal {
    ($sections:ident.$name:ident, $party:ident, $rules:ident) => {
        each(&$sections.$name, |it| it.restore(&mut $party[usize::from(it.member)], $rules))
            .field(stringify!($name))
    };
}

pub(super) fn restore(sections: &Sections, rules: &Rules) -> Checked<Party> {
    let mut party = each(&sections.party, |member| member.restore(rules)).field("party")?;
    // Callings come first, because they bear on what may be practised, learnt and readied.
    deal!(sections.vocations, party, rules)?;
    deal!(sections.vows, party, rules)?;
    deal!(sections.dues, party, rules)?;
    deal!(sections.practice, party, rules)?;
    deal!(sections.memory, party, rules)?;
    deal!(sections.conditions, party, rules)?;
    deal!(sections.gifts, party, rules)?;
    deal!(sections.forms, party, rules)?;
    deal!(sections.packs, party, rules)?;
    exactly(party)
}

pub(super) fn check_goes_on(party: &Party) -> Checked<()> {
    let goes_on =
        |it: &Creature| it.can_act() || it.conditions.is_held() || it.status() == Status::Asleep;
    ensure(party.iter().any(goes_on), "nobody can act, so the game is over").field("party")
}

fn career_of(member: &mut Creature) -> Checked<&mut Career> {
    member.career.as_mut().ok_or_else(|| Flaw::new("this member has no calling"))
}

fn check_first(is_first: bool) -> Checked<()> {
    ensure(is_first, "an earlier record gives this member the same")
}

impl VowRecord {
    fn restore(&self, member: &mut Creature, _: &Rules) -> Checked<()> {
        let faith = member.faith.as_mut().ok_or_else(|| Flaw::new("this member has no calling"))?;
        check_first(!faith.is_crowned && !faith.is_in_debt && faith.side_beneath.is_none())?;
        faith.is_crowned = self.crowned;
        faith.is_in_debt = self.in_debt;
        faith.side_beneath = self.turned.then_some(self.own_side.0);
        Ok(())
    }
}

impl DueRecord {
    fn restore(&self, member: &mut Creature, _: &Rules) -> Checked<()> {
        let career = career_of(member)?;
        check_first(
            career.mana_gained == 0 && career.boons.is_empty() && career.undoing.is_empty(),
        )?;
        career.undoing = self.undoing.as_str().into();
        career.mana_gained = self.mana;
        career.boons = self.boons.as_slice().iter().map(|boon| boon.0).collect();
        Ok(())
    }
}

impl VocationRecord {
    fn of(
        member: u8,
        (creature, career, faith, stomach): (&Creature, &Career, Faith, Stomach),
    ) -> Self {
        let Faith { side, first_side, record, patience, anger, .. } = faith;
        let Creature { losses, regrowth, .. } = creature;
        Self {
            member,
            calling: career.calling.number(),
            sex: Ordinal(career.sex),
            side: Ordinal(side),
            first_side: Ordinal(first_side),
            merit: points(record),
            patience,
            anger,
            nutrition: points(stomach.nutrition),
            best_experience: losses.best_experience,
            best_level: creature.level.saturating_add(losses.levels),
            sapped: losses.attributes.into_array(),
            exercise: career.exercise.into_array(),
            health_part: regrowth.health,
            mana_part: regrowth.mana,
            age: career.age,
        }
    }

    fn restore(&self, member: &mut Creature, rules: &Rules) -> Checked<()> {
        let highest = rules.tables.highest_maximum();
        each(self.sapped, |points| within(points, 0..=highest)).field("sapped")?;
        let most = EXERCISE_PER_POINT - 1;
        each(self.exercise, |tally| within(tally, -most..=most)).field("exercise")?;
        let levels = 1..=rules.tables.ranks.highest();
        let calling = known(&rules.callings.names, "calling", self.calling).field("calling")?;
        let best_level = within(self.best_level, levels).field("best_level")?;
        member.faith = Some(Faith {
            is_in_debt: false,
            side: self.side.0,
            first_side: self.first_side.0,
            record: self.merit.into(),
            patience: self.patience,
            anger: self.anger,
            is_crowned: false,
            side_beneath: None,
        });
        member.stomach = Some(Stomach { nutrition: self.nutrition.into() });
        member.losses = Losses {
            attributes: Attributes::from_array(self.sapped),
            levels: best_level.saturating_sub(member.level),
            best_experience: self.best_experience,
        };
        member.regrowth = Regrowth { health: self.health_part, mana: self.mana_part };
        let career = Career {
            exercise: EnumMap::from_array(self.exercise),
            age: self.age,
            ..Career::new(calling, self.sex.0)
        };
        check_first(member.career.replace(career).is_none())
    }
}

impl PracticeRecord {
    fn restore(&self, member: &mut Creature, _: &Rules) -> Checked<()> {
        let hits = &mut career_of(member)?.practice[self.arm.0];
        check_first(std::mem::replace(hits, self.hits) == 0)
    }
}

impl LearntRecord {
    fn restore(&self, member: &mut Creature, rules: &Rules) -> Checked<()> {
        let spell = known(&rules.book_spells.names, "spell", self.spell).field("spell")?;
        career_of(member)?;
        check_first(member.spellbook.get(spell).is_none())?;
        member.spellbook.add(Learnt {
            spell,
            is_forgotten: self.forgotten,
            is_proven: self.proven,
        });
        Ok(())
    }
}

impl ConditionRecord {
    fn restore(&self, member: &mut Creature, _: &Rules) -> Checked<()> {
        let condition = self.condition.0.0;
        check_first(member.conditions.turns(condition) == 0)?;
        // Paralysis that is the member's status outlasts any count of turns.
        if !member.is(condition) {
            member.conditions.set_turns(condition, self.turns);
        }
        Ok(())
    }
}

impl GiftRecord {
    pub fn of(member: u8, gift: &IntrinsicSource) -> Self {
        let (source, id) = match gift.origin {
            Origin::Race => (Source::Race, 0),
            Origin::Level(level) => (Source::Level, level.into()),
            Origin::Body(id) => (Source::Body, id.number()),
            Origin::Gear(id) => (Source::Gear, id.number()),
            Origin::Used(id) => (Source::Used, id.number()),
            Origin::Corpse(id) => (Source::Corpse, id.number()),
            Origin::Foe(id) => (Source::Foe, id.number()),
            Origin::Spell(id) => (Source::Spell, id.number()),
            Origin::Prayer => (Source::Prayer, 0),
            Origin::Priest => (Source::Priest, 0),
            Origin::Dungeon => (Source::Dungeon, 0),
            Origin::Steed(id) => (Source::Steed, id.number()),
        };
        Self {
            member,
            intrinsics: Bits(gift.intrinsics),
            source: Ordinal(source),
            id,
            runs_out: gift.turns.is_some(),
            turns: gift.turns.unwrap_or(0),
        }
    }

    pub fn restore(&self, member: &mut Creature, rules: &Rules) -> Checked<()> {
        let (intrinsics, turns) = (self.intrinsics.0, self.runs_out.then_some(self.turns));
        ensure(!intrinsics.is_empty(), "there are none").field("intrinsics")?;
        let mut held = member.acquired.sources().to_vec();
        let has_room = held.len() < GIFT_LIMIT;
        ensure(has_room, format_args!("a member has at most {GIFT_LIMIT} of these"))?;
        let is_alike = |it: &IntrinsicSource| {
            (it.intrinsics, it.turns.is_some()) == (intrinsics, self.runs_out)
        };
        check_first(!held.iter().any(is_alike))?;
        held.push(IntrinsicSource { intrinsics, origin: self.origin(rules).field("id")?, turns });
        member.acquired = held.into();
        Ok(())
    }

    fn origin(&self, rules: &Rules) -> Checked<Origin> {
        let monster = || known(&rules.monsters.names, "monster", self.id);
        let item = || known(&rules.items.names, "item", self.id);
        Ok(match self.source.0 {
            Source::Race => Origin::Race,
            Source::Level => {
                Origin::Level(within(self.id, 1..=rules.tables.ranks.highest().into())? as u8)
            }
            Source::Body => Origin::Body(monster()?),
            Source::Gear => Origin::Gear(item()?),
            Source::Used => Origin::Used(item()?),
            Source::Corpse => Origin::Corpse(monster()?),
            Source::Foe => Origin::Foe(monster()?),
            Source::Spell => Origin::Spell(known(&rules.book_spells.names, "spell", self.id)?),
            Source::Prayer => Origin::Prayer,
            Source::Priest => Origin::Priest,
            Source::Dungeon => Origin::Dungeon,
            Source::Steed => Origin::Steed(monster()?),
        })
    }
}

impl FormRecord {
    fn of(member: u8, Form { monster, turns, own_health }: Form) -> Self {
        let (hit_points, max_hit_points) = (points(own_health.now), points(own_health.most));
        Self { member, monster: monster.number(), turns, hit_points, max_hit_points }
    }

    fn restore(&self, member: &mut Creature, rules: &Rules) -> Checked<()> {
        let form = Form {
            monster: known(&rules.monsters.names, "monster", self.monster).field("monster")?,
            turns: self.turns,
            own_health: pool(self.hit_points, self.max_hit_points).field("hit_points")?,
        };
        check_first(member.form.replace(form).is_none())
    }
}

impl CarriedRecord {
    fn restore(&self, member: &mut Creature, rules: &Rules) -> Checked<()> {
        carry(member, self.item.restore(rules).field("item")?, rules)
    }
}
