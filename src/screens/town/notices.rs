//! The board beside a shop's counter: its prices, and how the party stands there.

use crate::content::Colour;
use crate::game::{Game, Trade};
use crate::rules::{Attribute, Creature, Rules, Service, advancement};
use crate::screens::widgets::LOWER_SIDE;
use crate::screens::{Canvas, Session};

const COLUMNS: usize = 31;

struct Notice {
    label: String,
    figure: String,
}

pub(super) fn draw(session: &Session, canvas: &mut Canvas, trade: Trade) {
    canvas.heading(LOWER_SIDE, &trade.to_string());
    let top = LOWER_SIDE.corner().moved(16, 40);
    let is_offered = |service: &&Service| {
        has_spell_levels(&session.game)
            || !matches!(service, Service::Spellbook | Service::Donation | Service::MagicPoint)
    };
    let prices =
        services(trade).iter().filter(is_offered).map(|&service| price(&session.game, service));
    for (row, Notice { label, figure }) in prices.chain(party_notices(session, trade)).enumerate() {
        canvas.entry(top.cell(0, row), COLUMNS, &label, figure, Colour::White);
    }
}

pub(super) fn has_spell_levels(game: &Game) -> bool {
    game.rules().spells.iter().len() > 0
}

fn services(trade: Trade) -> &'static [Service] {
    match trade {
        Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore | Trade::Bank => &[],
        Trade::Temple => &[
            Service::HitPoint,
            Service::RemoveParalysis,
            Service::CurePoison,
            Service::StoneToFlesh,
            Service::Resurrection,
            Service::Donation,
        ],
        Trade::TrainingHall => &[Service::Training],
        Trade::Inn => &[Service::Room],
        Trade::Tavern => &[Service::Drink, Service::Food, Service::Tip],
        Trade::MagicStore => &[Service::MagicPoint, Service::Spellbook, Service::FortuneCookie],
    }
}

fn price(game: &Game, service: Service) -> Notice {
    let label = match service {
        Service::Spellbook | Service::Donation => format!("{service}, a spell level"),
        Service::HitPoint => service.to_string(),
        Service::CurePoison if !has_spell_levels(game) => "Any other cure, a level".into(),
        _ if services(Trade::Temple).contains(&service)
            && game.party().members.iter().any(|it| it.career.is_some()) =>
        {
            format!("{service}, a level")
        }
        _ => service.to_string(),
    };
    let dice = game.rules().tables.prices[service];
    let figure = if dice.count > 0 {
        format!("{}-{}", dice.least(), dice.most())
    } else {
        game.counter().map(|it| it.price_of(service).to_string()).unwrap_or_default()
    };
    Notice { label, figure }
}

fn party_notices(session: &Session, trade: Trade) -> Vec<Notice> {
    let (rules, state) = (session.rules(), session.game.state());
    match trade {
        Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => {
            let buyer = session.game.member(session.active);
            let percent = rules
                .tables
                .price_percent
                .at(buyer.attribute(session.rules(), Attribute::Charisma));
            vec![Notice { label: format!("{} pays", buyer.name), figure: format!("{percent}%") }]
        }
        Trade::Bank => {
            vec![Notice {
                label: "In the account".into(),
                figure: state.party.purse.bank.to_string(),
            }]
        }
        Trade::TrainingHall => {
            state.party.members.iter().map(|member| progress(rules, member)).collect()
        }
        Trade::Temple | Trade::Inn | Trade::Tavern | Trade::MagicStore => Vec::new(),
    }
}

fn progress(rules: &Rules, member: &Creature) -> Notice {
    let figure = match advancement::experience_lacking(member, rules) {
        None => "fully trained".into(),
        Some(0) => "ready".into(),
        Some(lacking) => format!("needs {lacking} XP"),
    };
    Notice { label: member.name.clone(), figure }
}
