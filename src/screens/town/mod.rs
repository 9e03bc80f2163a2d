//! A shop's counter: its picture, its prices and its menu.

mod goods;

use strum::Display;

use super::canvas::VIEW;
use super::improve::Improve;
use super::lock::MEMBER_MENU_HINTS;
use super::sheet::Sheet;
use super::views::draw_caption;
use super::widgets::{Confirm, Entry, LOWER_SIDE, Menu, draw_party, pick_member};
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName};
use crate::content::Colour;
use crate::game::GOLD_LIMIT;
use crate::game::town::Trade;
use crate::rules::{Attribute, Service};
use crate::sound::Cue;
use goods::{Buying, Selling};

#[derive(Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "title_case")]
enum Action {
    /// To the question asked at the door.
    Yes,
    No,
    View,
    Buy,
    Sell,
    Deposit,
    Withdraw,
    Balance,
    Heal,
    Donation,
    Train,
    Mingle,
    BuyDrink,
    OrderFood,
    TipBarkeep,
    Items,
    Spellbooks,
    FortuneCookies,
    RestoreMagicPoints,
    Other,
    Exit,
    Leave,
}

pub(super) struct Counter {
    trade: Trade,
    /// Asked before the menu proper.
    question: Option<String>,
    menu: Menu<Action>,
}

/// A menu whose last option is what Esc means.
fn menu(actions: &[Action]) -> Menu<Action> {
    Menu::bar(actions, actions.last().copied().unwrap_or(Action::Leave))
}

fn main_menu(trade: Trade) -> Menu<Action> {
    use Action::*;
    menu(match trade {
        Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => &[View, Buy, Sell, Exit],
        Trade::Bank => &[Deposit, Withdraw, Balance, Leave],
        Trade::Temple => &[Heal, Donation, Leave],
        Trade::TrainingHall => &[Train, Exit],
        Trade::Inn => &[Yes, No],
        Trade::Tavern => &[Mingle, BuyDrink, OrderFood, TipBarkeep, Leave],
        Trade::MagicStore => &[Items, Spellbooks, FortuneCookies, Leave],
    })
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

impl Counter {
    pub fn new(desk: &Desk) -> Self {
        let trade = desk.game.shop().map_or(Trade::GeneralStore, |shop| shop.trade);
        let question = match trade {
            Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => {
                Some("Are you interested in my wares?".into())
            }
            Trade::TrainingHall => Some("Do you wish to train?".into()),
            Trade::Inn => Some(format!(
                "A room is {} gold. Will you take one?",
                desk.game.price_of(Service::Room)
            )),
            Trade::Bank | Trade::Temple | Trade::Tavern | Trade::MagicStore => None,
        };
        let menu =
            if question.is_some() { menu(&[Action::Yes, Action::No]) } else { main_menu(trade) };
        Self { trade, question, menu }
    }

    fn act(&mut self, desk: &mut Desk, action: Action) -> Response {
        let (game, who) = (&mut desk.game, desk.active);
        match action {
            Action::Yes if self.trade == Trade::Inn => game.take_room()?,
            Action::Yes | Action::Other => {
                (self.question, self.menu) = (None, main_menu(self.trade))
            }
            Action::Items => {
                self.menu = menu(&[
                    Action::View,
                    Action::Buy,
                    Action::Sell,
                    Action::RestoreMagicPoints,
                    Action::Other,
                ])
            }
            Action::No | Action::Exit | Action::Leave => game.leave_shop()?,
            Action::View => return Ok(Flow::open(Sheet::new(who, false))),
            Action::Buy => return Ok(Flow::open(Buying::default())),
            Action::Sell => return Ok(Flow::open(Selling::default())),
            Action::Balance => game.ask_balance()?,
            Action::Mingle => game.mingle(who)?,
            Action::BuyDrink => game.drink(who)?,
            Action::OrderFood => game.eat(who)?,
            Action::TipBarkeep => game.tip(who)?,
            Action::FortuneCookies => game.buy_fortune(who)?,
            Action::Train => return Ok(game.train(who).map(|()| Flow::open(Improve::new(who)))?),
            Action::Deposit => {
                return Ok(Flow::open(Entry::amount(
                    "Deposit how much?",
                    game.state().gold,
                    |desk, gold| Ok(desk.game.deposit(gold)?),
                )));
            }
            Action::Withdraw => {
                let most = game.state().bank.min(GOLD_LIMIT - game.state().gold);
                return Ok(Flow::open(Entry::amount("Withdraw how much?", most, |desk, gold| {
                    Ok(desk.game.withdraw(gold)?)
                })));
            }
            Action::Donation => {
                let due = game.donation_due(who).map_or(10, |(_, gold)| gold);
                return Ok(Flow::open(Entry::amount(
                    "Donate how much?",
                    due,
                    move |desk, gold| Ok(desk.game.donate(who, gold)?),
                )));
            }
            Action::RestoreMagicPoints => {
                let most = game.magic_for_sale(who)?;
                return Ok(Flow::open(Entry::amount(
                    "How many points?",
                    most,
                    move |desk, points| Ok(desk.game.buy_magic(who, points)?),
                )));
            }
            Action::Heal => {
                let (service, price) = game.remedy(who)?;
                let what = if service == Service::HitPoint {
                    "Healing".into()
                } else {
                    service.to_string()
                };
                return Ok(Flow::open(Confirm::new(
                    format!("{what} will be {price} gold. Pay?"),
                    move |desk| Flow::close_after(desk.game.buy_remedy(who)),
                )));
            }
            Action::Spellbooks => {
                let (level, price) = game.spellbook_for(who)?;
                let question = format!("The book of level {level} is {price} gold. Buy it?");
                return Ok(Flow::open(Confirm::new(question, move |desk| {
                    Flow::close_after(desk.game.buy_spellbook(who))
                })));
            }
        }
        Ok(Flow::Stay)
    }

    /// The prices, and how the active member or the party stands here.
    fn notices(&self, desk: &Desk) -> Vec<(String, String)> {
        let (game, rules, member) = (&desk.game, desk.rules(), desk.game.member(desk.active));
        let price = |&service: &Service| {
            let dice = rules.tables.prices[service];
            let (label, per_level) =
                (service.to_string(), matches!(service, Service::Spellbook | Service::Donation));
            let figure = if dice.count > 0 {
                format!(
                    "{}-{}",
                    i32::from(dice.count) + dice.plus,
                    i32::from(dice.count) * i32::from(dice.sides) + dice.plus
                )
            } else {
                game.price_of(service).to_string()
            };
            (if per_level { format!("{label}, a spell level") } else { label }, figure)
        };
        let mut notices: Vec<_> = services(self.trade).iter().map(price).collect();
        match self.trade {
            Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => {
                let percent = rules.tables.price_percent.at(member.attribute(Attribute::Charisma));
                notices.push((format!("{} pays", member.name), format!("{percent}%")));
            }
            Trade::Bank => notices.push(("In the account".into(), game.state().bank.to_string())),
            Trade::TrainingHall => notices.extend(game.state().party.iter().map(|member| {
                let short = member
                    .next_level_at(rules)
                    .map(|needed| needed.saturating_sub(member.experience));
                (
                    member.name.clone(),
                    short.map_or("fully trained".into(), |short| {
                        if short == 0 { "ready".into() } else { format!("needs {short} XP") }
                    }),
                )
            })),
            Trade::Temple | Trade::Inn | Trade::Tavern | Trade::MagicStore => {}
        }
        notices
    }
}

impl Screen for Counter {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Shop
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        pick_member(&mut desk.active, input);
        self.menu.handle(input).map_or(Ok(Flow::Stay), |action| self.act(desk, action))
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let Ok(shop) = desk.game.shop() else { return };
        canvas.picture(shop.picture, VIEW);
        canvas.stage(desk);
        draw_caption(canvas, &shop.name);
        draw_party(canvas, &desk.game, Some(desk.active));
        canvas.heading(LOWER_SIDE, &shop.trade.to_string());
        for (row, (label, figure)) in self.notices(desk).into_iter().enumerate() {
            canvas.entry(
                LOWER_SIDE.corner().moved(16, 40).cell(0, row),
                31,
                &label,
                figure,
                Colour::White,
            );
        }
        match &self.question {
            Some(question) => {
                let end = canvas.prompt(question);
                self.menu.draw_from(canvas, end.cell(1, 0));
            }
            None => self.menu.draw_bar(canvas),
        }
        canvas.hints(&MEMBER_MENU_HINTS);
    }

    fn music(&self, _: &Desk) -> Option<Cue> {
        matches!(self.trade, Trade::Temple | Trade::Tavern)
            .then(|| Cue::Song(self.trade.to_string().to_lowercase()))
    }
}
