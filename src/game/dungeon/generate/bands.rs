//! Makes the bands of monsters that live on a floor.

use std::collections::BTreeSet;

use crate::game::atlas::Band;
use crate::game::here::Here;
use crate::game::world::{BandTemplate, Stratum, Temper};
use crate::rules::{Abilities, CombatRole, Creature, Dice, Faith, Id, Monster, Rng, Rules, Traits};

const ESCORT_CHANCE: i32 = 80;
const KIND_LIMIT: i32 = 20;

pub(crate) struct BandMaker<'a> {
    pub rules: &'a Rules,
    pub rng: &'a mut Rng,
    pub party: &'a [Creature],
    /// Those that have been made, and so will not be again.
    pub uniques: &'a mut BTreeSet<Id<Monster>>,
}

impl<'a> BandMaker<'a> {
    /// For a band that arrives while the party is on the floor.
    pub fn of(here: &'a mut Here) -> Self {
        Self {
            rules: here.cx.rules(),
            rng: here.cx.rng,
            party: &here.party.members,
            uniques: &mut here.delve.uniques,
        }
    }

    pub fn fill(&mut self, band: &BandTemplate, temper: Temper) -> Band {
        let band = band.0.iter().filter_map(|&(numbers, kind)| self.enlist(numbers, kind));
        Band::new(band.collect(), temper)
    }

    /// A band of what lives at a depth. It is peaceful if its chief has no quarrel with the party.
    pub fn native(
        &mut self,
        stratum: &Stratum,
        depth: u8,
        shunned: Traits,
        temper: Temper,
    ) -> Band {
        let own_depth = stratum.depth;
        let is_stranger = |monster: &Monster| monster.is_stray_at(own_depth);
        let stranger =
            (depth > own_depth).then(|| self.draw(depth, shunned, is_stranger)).flatten();
        let Some(chief @ (_, kind)) = stranger.or_else(|| self.draw(depth, shunned, |_| true))
        else {
            return Band::new(Vec::new(), temper);
        };
        let (monster, aloof) = (&self.rules.monsters[kind], Traits::PEACEFUL | Traits::ROOTED);
        // Those who keep back always have someone to keep behind.
        let is_shy = |it: &Monster| {
            matches!(it.role, CombatRole::Archer | CombatRole::Caster | CombatRole::Healer)
        };
        let has_escort = !monster.traits.intersects(aloof)
            && (is_shy(monster) || self.rng.percent(ESCORT_CHANCE));
        let suits = |it: &Monster| it.name != monster.name && !(is_shy(monster) && is_shy(it));
        let escort = (has_escort
            .then(|| self.draw(depth, aloof | Traits::UNIQUE, suits))
            .flatten())
        .map(|(count, other)| (if is_shy(monster) { count } else { count.div_ceil(2) }, other));
        let temper = if self.is_friendly(monster) { Temper::Peaceful } else { temper };
        let troops =
            [chief].into_iter().chain(escort).map(|troop| self.swell(troop, stratum.numbers));
        Band::new(troops.collect(), temper)
    }

    /// Makes a troop a percentage of its size. What is left over is the chance of one more.
    fn swell(&mut self, (count, kind): (u8, Id<Monster>), percent: i32) -> (u8, Id<Monster>) {
        let (monster, parts) = (&self.rules.monsters[kind], i32::from(count) * percent);
        if monster.office.is_some() || monster.traits.intersects(Traits::UNIQUE | Traits::PEACEFUL)
        {
            return (count, kind);
        }
        ((parts / 100 + i32::from(self.rng.percent(parts % 100))).clamp(1, KIND_LIMIT) as u8, kind)
    }

    fn draw(
        &mut self,
        depth: u8,
        shunned: Traits,
        suits: impl Fn(&Monster) -> bool,
    ) -> Option<(u8, Id<Monster>)> {
        let natives = self.rules.monsters.iter().filter_map(|(id, monster)| {
            let habitat = monster
                .habitat
                .as_ref()
                .filter(|it| it.depths.contains(&depth) && suits(monster))?;
            let is_free = !self.uniques.contains(&id) && !monster.traits.intersects(shunned);
            is_free.then_some(((habitat.numbers, id), habitat.weight))
        });
        let (numbers, kind) = self.rng.weighted(natives)?;
        self.enlist(numbers, kind)
    }

    /// `None` for a unique that has been made already, or a kind that has been wiped out.
    fn enlist(&mut self, numbers: Dice, kind: Id<Monster>) -> Option<(u8, Id<Monster>)> {
        let is_unique = self.rules.monsters[kind].traits.contains(Traits::UNIQUE);
        let is_free =
            if is_unique { self.uniques.insert(kind) } else { !self.uniques.contains(&kind) };
        is_free.then(|| (numbers.roll(self.rng).clamp(1, KIND_LIMIT) as u8, kind))
    }

    /// A monster of a side wants someone of that side in good standing.
    fn is_friendly(&self, monster: &Monster) -> bool {
        let is_kindred =
            |faith: Faith| monster.side.is_none_or(|side| side == faith.side) && faith.record >= 0;
        let has_feud = monster.traits.contains(Traits::ORC)
            && self.party.iter().any(|member| member.has_ability(self.rules, Abilities::ORC_FEUD));
        monster.traits.contains(Traits::PEACEFUL)
            && !has_feud
            && self.party.iter().filter_map(|it| it.faith).any(is_kindred)
    }
}
