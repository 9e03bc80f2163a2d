//! The party's pets, to and from a save's section.

use super::character::{points, pool};
use super::flaw::{Blame, Checked, Flaw, each, ensure};
use super::ids::known;
use super::layout::depths::{self, PetRecord};
use super::layout::records::SpotRecord;
use super::layout::{List, Ordinal, Text};
use crate::game::{Keeping, PET_LIMIT, Pet, Pets, Spot, World};
use crate::rules::Stomach;
use crate::rules::combat::Ally;

pub(super) fn records(pets: &Pets) -> Vec<PetRecord> {
    pets.0.iter().map(PetRecord::of).collect()
}

pub(super) fn restore(records: &[PetRecord], world: &World) -> Checked<Pets> {
    ensure(records.len() <= PET_LIMIT, format_args!("a party has at most {PET_LIMIT}"))?;
    each(records, |record| record.restore(world)).map(Pets)
}

impl PetRecord {
    fn of(pet: &Pet) -> Self {
        let left_at = pet.keeping.left_at().map(|Spot { map, at }| SpotRecord::of(map, at));
        Self {
            name: Text::fitting(&pet.name),
            monster: pet.body.kind.number(),
            hit_points: points(pet.body.health.now),
            max_hit_points: points(pet.body.health.most),
            tameness: pet.tameness,
            nutrition: points(pet.stomach.nutrition),
            keeping: Ordinal(match pet.keeping {
                Keeping::AtHeel => depths::Keeping::Loose,
                Keeping::Leashed => depths::Keeping::Leashed,
                Keeping::Waiting(_) => depths::Keeping::Waiting,
                Keeping::Lost(_) => depths::Keeping::Lost,
                Keeping::Ridden => depths::Keeping::Ridden,
            }),
            left_at: List::fitting(left_at.into_iter()),
            robbed: pet.robbed,
            saddled: pet.is_saddled,
        }
    }

    fn restore(&self, world: &World) -> Checked<Pet> {
        ensure(!self.name.as_str().trim().is_empty(), "is blank").field("name")?;
        let kind = known(&world.rules.monsters.names, "monster", self.monster).field("monster")?;
        let health = pool(self.hit_points, self.max_hit_points).field("hit_points")?;
        Ok(Pet {
            name: self.name.as_str().into(),
            body: Ally { kind, health },
            tameness: self.tameness,
            stomach: Stomach { nutrition: self.nutrition.into() },
            keeping: self.keeping(world).field("left_at")?,
            robbed: self.robbed,
            is_saddled: self.saddled,
        })
    }

    fn keeping(&self, world: &World) -> Checked<Keeping> {
        let spot = self.left_at.as_slice().first().map(|it| it.restore(world)).transpose()?;
        Ok(match (self.keeping.0, spot.map(|(map, at)| Spot { map, at })) {
            (depths::Keeping::Loose, None) => Keeping::AtHeel,
            (depths::Keeping::Leashed, None) => Keeping::Leashed,
            (depths::Keeping::Ridden, None) => Keeping::Ridden,
            (depths::Keeping::Waiting, Some(spot)) => Keeping::Waiting(spot),
            (depths::Keeping::Lost, Some(spot)) => Keeping::Lost(spot),
            _ => return Err(Flaw::new("a pet has this if, and only if, it is waiting or lost")),
        })
    }
}
