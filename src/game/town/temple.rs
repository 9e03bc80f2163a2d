//! The temple: healing, and the donations by which clerics earn their spells.

use crate::game::{Game, Member, Mood, Noise, Refusal, Reply};
use crate::rules::{Class, Service, Status, health, spell_levels};

impl Game {
    /// What the priests would do for a member, and their price. Wounds are healed as far as the
    /// party can pay.
    pub fn remedy(&self, who: Member) -> Reply<(Service, u32)> {
        self.shop()?;
        let member = self.member(who);
        let service = match member.status() {
            Status::Dead => Service::Resurrection,
            Status::Stoned => Service::StoneToFlesh,
            Status::Poisoned => Service::CurePoison,
            Status::Paralyzed => Service::RemoveParalysis,
            _ if member.health.missing() > 0 => Service::HitPoint,
            _ => return Err(Refusal::NoNeed(member.name.clone())),
        };
        let price = self.price_of(service);
        let affordable = (self.state.gold / price).max(1);
        let count = if service == Service::HitPoint {
            member.health.missing().unsigned_abs().min(affordable)
        } else if member.career.is_some() {
            // For one who has a calling, the price is for each level.
            member.level.into()
        } else {
            1
        };
        Ok((service, count * price))
    }

    pub fn buy_remedy(&mut self, who: Member) -> Reply {
        let (service, price) = self.remedy(who)?;
        self.pay(price)?;
        let points = price / self.price_of(service);
        let member = self.member_mut(who);
        let mut outcomes = match service {
            Service::HitPoint => health::heal(member, points as i32),
            _ => Vec::from_iter(health::cure(member, member.status())),
        };
        if service == Service::Resurrection {
            outcomes.append(&mut health::heal(member, member.health.missing()));
        }
        self.sound(Noise::SpellHeal);
        self.recount(who, &outcomes);
        Ok(())
    }

    /// The spell level that a cleric is ready for, and the gold still wanted for it.
    pub fn donation_due(&self, who: Member) -> Option<(u8, u32)> {
        let cleric =
            Some(self.member(who)).filter(|member| member.class() == Some(Class::Cleric))?;
        let level = spell_levels::due(cleric, self.rules())?;
        Some((
            level,
            (u32::from(level) * self.price_of(Service::Donation))
                .saturating_sub(cleric.lore.donated),
        ))
    }

    pub fn donate(&mut self, who: Member, gold: u32) -> Reply {
        self.shop()?;
        if self.member(who).faith.is_some() {
            return self.tithe(who, None, gold);
        }
        self.member(who).check_able()?;
        self.pay(gold)?;
        match self.donation_due(who) {
            Some((level, due)) if gold >= due => {
                self.sound(Noise::SpellHoly);
                self.grant_spell_level(who, level);
            }
            Some((_, due)) => {
                self.member_mut(who).lore.donated += gold;
                self.tell(
                    Mood::Plain,
                    format!(
                        "The priest goes on holding out the plate. {} more would earn a blessing.",
                        due - gold
                    ),
                );
            }
            None => self.tell(Mood::Plain, "The priest thanks you, on behalf of the roof."),
        }
        Ok(())
    }
}
