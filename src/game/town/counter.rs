//! What a shop would charge.

use super::stock::{self, Ware};
use crate::game::delve::Delve;
use crate::game::party::{Member, Party};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Shop;
use crate::rules::settings::Remedies;
use crate::rules::{
    Class, Condition, Creature, Hunger, Intrinsics, Rules, Service, Status, spell_levels,
};

const CURABLE: Intrinsics = Intrinsics::LYCANTHROPY.union(Intrinsics::WOUNDED_LEGS);

#[derive(Clone, Copy)]
pub(crate) struct Counter<'a> {
    pub rules: &'a Rules,
    pub shop: &'a Shop,
    pub party: &'a Party,
    pub delve: &'a Delve,
}

/// What the priests offer to do for a member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remedy {
    pub service: Service,
    /// The conditions that it ends, if it is for those and not for a status.
    pub ills: Vec<Condition>,
    /// And the like among intrinsics.
    pub banes: Intrinsics,
    pub price: u32,
}

impl Counter<'_> {
    pub fn wares(self) -> Vec<Ware> {
        stock::wares(self.rules, self.shop, self.delve)
    }

    /// For a service whose price varies, the mean.
    pub fn price_of(self, service: Service) -> u32 {
        let own =
            self.shop.price.filter(|_| matches!(service, Service::Room | Service::MagicPoint));
        own.unwrap_or((self.rules.tables.prices[service].double_mean() / 2).max(1).unsigned_abs())
    }

    fn check_mage(self, who: Member) -> Reply {
        self.party[who].check_able()?;
        if self.party[who].class() == Some(Class::Mage) { Ok(()) } else { Err(Refusal::NotAMage) }
    }

    /// The magic points that a member lacks and the party can pay for.
    pub fn magic_for_sale(self, who: Member) -> Reply<u32> {
        self.check_mage(who)?;
        let (mage, price) = (&self.party[who], self.price_of(Service::MagicPoint));
        match (mage.magic.missing().unsigned_abs(), self.party.purse.gold / price) {
            (0, _) => Err(Refusal::NoNeed(mage.name.clone())),
            (_, 0) => Err(Refusal::TooDear(price)),
            (missing, affordable) => Ok(missing.min(affordable)),
        }
    }

    /// The level and price of the book that a mage is ready for.
    pub fn spellbook_for(self, who: Member) -> Reply<(u8, u32)> {
        self.check_mage(who)?;
        let mage = &self.party[who];
        let level = spell_levels::due(mage, self.rules)
            .ok_or_else(|| Refusal::NoSpellsDue(mage.name.clone()))?;
        Ok((level, u32::from(level) * self.price_of(Service::Spellbook)))
    }

    /// The gravest trouble comes first. Wounds are healed as far as the party can pay.
    pub fn remedy(self, who: Member) -> Reply<Remedy> {
        let member = &self.party[who];
        let ills: Vec<_> = member.conditions.counted().filter(|it| it.is_harmful()).collect();
        let banes =
            CURABLE.iter().filter(|&bane| member.acquired.has(bane)).collect::<Intrinsics>();
        let service = match member.status() {
            Status::Dead => Service::Resurrection,
            Status::Stoned => Service::StoneToFlesh,
            _ if ills == [Condition::Paralyzed] && banes.is_empty() => Service::RemoveParalysis,
            _ if !ills.is_empty() || !banes.is_empty() => Service::CurePoison,
            Status::Poisoned => Service::CurePoison,
            Status::Paralyzed => Service::RemoveParalysis,
            _ if member.health.missing() > 0 => Service::HitPoint,
            _ => return Err(self.excuse(member)),
        };
        let price = self.price_of(service);
        let affordable = (self.party.purse.gold / price).max(1);
        let count = match (service, self.rules.settings.remedies) {
            (Service::HitPoint, _) => member.health.missing().unsigned_abs().min(affordable),
            (_, Remedies::PerLevel) => member.level.into(),
            (_, Remedies::Flat) => 1,
        };
        let banes = if member.is_living() { banes } else { Intrinsics::empty() };
        Ok(Remedy { service, ills, banes, price: count * price })
    }

    /// Why the priests have nothing to offer, with where to go instead.
    fn excuse(self, member: &Creature) -> Refusal {
        let is_cursed = member.pack.readied().any(|it| it.curse.is_cursed())
            || member.acquired.has(Intrinsics::PUNISHMENT);
        let is_drained = member.losses.attributes.values().any(|&lost| lost > 0)
            || member.losses.best_experience > member.experience;
        let advice = match () {
            () if member.hunger() >= Some(Hunger::Hungry) => "Hunger wants a meal.",
            () if is_cursed => "A curse wants a scroll, holy water or a prayer.",
            () if is_drained => "What has been drained wants a potion to restore it.",
            () if member.has(self.rules, Intrinsics::BURDENS) => {
                "That is more a way of life than an illness."
            }
            () => return Refusal::NoNeed(member.name.clone()),
        };
        Refusal::Incurable(member.name.clone(), advice)
    }

    /// The spell level that a cleric is ready for, and the gold still wanted for it.
    pub fn donation_due(self, who: Member) -> Option<(u8, u32)> {
        let cleric = Some(&self.party[who]).filter(|it| it.class() == Some(Class::Cleric))?;
        let level = spell_levels::due(cleric, self.rules)?;
        let whole = u32::from(level) * self.price_of(Service::Donation);
        Some((level, whole.saturating_sub(cleric.lore.donated)))
    }
}
