//! What a shop would charge.

use crate::game::party::{Member, Party};
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Shop;
use crate::rules::settings::Remedies;
use crate::rules::{Class, Rules, Service, Status, spell_levels};

#[derive(Clone, Copy)]
pub(crate) struct Counter<'a> {
    pub rules: &'a Rules,
    pub shop: &'a Shop,
    pub party: &'a Party,
}

impl Counter<'_> {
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

    /// What the priests would do for a member, and their price. Wounds are healed as far as the
    /// party can pay.
    pub fn remedy(self, who: Member) -> Reply<(Service, u32)> {
        let member = &self.party[who];
        let service = match member.status() {
            Status::Dead => Service::Resurrection,
            Status::Stoned => Service::StoneToFlesh,
            Status::Poisoned => Service::CurePoison,
            Status::Paralyzed => Service::RemoveParalysis,
            _ if member.health.missing() > 0 => Service::HitPoint,
            _ => return Err(Refusal::NoNeed(member.name.clone())),
        };
        let price = self.price_of(service);
        let affordable = (self.party.purse.gold / price).max(1);
        let count = match (service, self.rules.settings.remedies) {
            (Service::HitPoint, _) => member.health.missing().unsigned_abs().min(affordable),
            (_, Remedies::PerLevel) => member.level.into(),
            (_, Remedies::Flat) => 1,
        };
        Ok((service, count * price))
    }

    /// The spell level that a cleric is ready for, and the gold still wanted for it.
    pub fn donation_due(self, who: Member) -> Option<(u8, u32)> {
        let cleric = Some(&self.party[who]).filter(|it| it.class() == Some(Class::Cleric))?;
        let level = spell_levels::due(cleric, self.rules)?;
        let whole = u32::from(level) * self.price_of(Service::Donation);
        Some((level, whole.saturating_sub(cleric.lore.donated)))
    }
}
