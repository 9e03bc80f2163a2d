//! A shop's counter: its picture, its prices and its menu.

mod goods;
mod notices;

use goods::Buying;
pub(super) use goods::Selling;
use strum::Display;

use super::canvas::VIEW;
use super::improve::Improve;
use super::sheet::Sheet;
use super::views::draw_caption;
use super::widgets::{Confirm, Entry, Menu, draw_party, pick_member};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints};
use crate::game::{GOLD_LIMIT, Game, Halt, Member, Remedy, Request, Trade};
use crate::rules::Service;
use crate::sound::Cue;

/// Suggested to someone who has no spell level to earn.
const ALMS: u32 = 10;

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

pub(super) struct Shopping {
    trade: Trade,
    /// Asked before the menu proper.
    question: Option<String>,
    menu: Menu<Action>,
}

/// A menu whose last option is what Esc means.
fn menu(actions: &[Action]) -> Menu<Action> {
    Menu::bar(actions, actions.last().copied().unwrap_or(Action::Leave))
}

fn main_menu(game: &Game, trade: Trade) -> Menu<Action> {
    use Action::*;
    menu(match trade {
        Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => &[View, Buy, Sell, Exit],
        Trade::Bank => &[Deposit, Withdraw, Balance, Leave],
        Trade::Temple => &[Heal, Donation, Leave],
        Trade::TrainingHall => &[Train, Exit],
        Trade::Inn => &[Yes, No],
        Trade::Tavern => &[Mingle, BuyDrink, OrderFood, TipBarkeep, Leave],
        // With no spell levels to sell, it is a shop like any other.
        Trade::MagicStore if !notices::has_spell_levels(game) => {
            &[View, Buy, Sell, FortuneCookies, Leave]
        }
        Trade::MagicStore => &[Items, Spellbooks, FortuneCookies, Leave],
    })
}

impl Shopping {
    pub fn new(session: &Session) -> Self {
        let counter = session.game.counter().ok();
        let trade = counter.map_or(Trade::GeneralStore, |it| it.shop.trade);
        let question = match trade {
            Trade::Armoury | Trade::Blacksmith | Trade::GeneralStore => {
                Some("Are you interested in my wares?".into())
            }
            Trade::TrainingHall => Some("Do you wish to train?".into()),
            Trade::Inn => counter.map(|it| {
                format!("A room is {} gold. Will you take one?", it.price_of(Service::Room))
            }),
            Trade::Bank | Trade::Temple | Trade::Tavern | Trade::MagicStore => None,
        };
        let menu = if question.is_some() {
            menu(&[Action::Yes, Action::No])
        } else {
            main_menu(&session.game, trade)
        };
        Self { trade, question, menu }
    }

    fn act(&mut self, session: &mut Session, action: Action) -> Response {
        let (game, who) = (&mut session.game, session.active);
        match action {
            Action::Yes if self.trade == Trade::Inn => game.request(Request::Room)?,
            Action::Yes | Action::Other => {
                self.question = None;
                self.menu = main_menu(game, self.trade);
            }
            Action::Items => {
                use Action::{Buy, Other, RestoreMagicPoints, Sell, View};
                self.menu = menu(&[View, Buy, Sell, RestoreMagicPoints, Other]);
            }
            Action::No | Action::Exit | Action::Leave => game.leave_shop()?,
            Action::View => return Ok(Flow::open(Sheet::new(who, Halt::Standing))),
            Action::Buy => return Ok(Flow::open(Buying::default())),
            Action::Sell => return Ok(Flow::open(Selling::default())),
            Action::Balance => game.request(Request::Balance)?,
            Action::Mingle => game.request(Request::Mingle(who))?,
            Action::BuyDrink => game.request(Request::Drink(who))?,
            Action::OrderFood => game.request(Request::Meal(who))?,
            Action::TipBarkeep => game.request(Request::Tip(who))?,
            Action::FortuneCookies => game.request(Request::Fortune(who))?,
            Action::Train => {
                game.request(Request::Training(who))?;
                return Ok(Flow::open(Improve::new(who)));
            }
            Action::Deposit => return Ok(Flow::open(ask_deposit(game))),
            Action::Withdraw => return Ok(Flow::open(ask_withdrawal(game))),
            Action::Donation => return Ok(Flow::open(ask_donation(game, who))),
            Action::RestoreMagicPoints => return offer_magic(game, who).map(Flow::open),
            Action::Heal => return offer_remedy(game, who).map(Flow::open),
            Action::Spellbooks => return offer_spellbook(game, who).map(Flow::open),
        }
        Ok(Flow::Stay)
    }
}

fn ask_deposit(game: &Game) -> Entry {
    Entry::amount("Deposit how much?", game.party().purse.gold, |session, gold| {
        session.game.request(Request::Deposit(gold))
    })
}

fn ask_withdrawal(game: &Game) -> Entry {
    let most = game.party().purse.bank.min(GOLD_LIMIT - game.party().purse.gold);
    Entry::amount("Withdraw how much?", most, |session, gold| {
        session.game.request(Request::Withdraw(gold))
    })
}

fn ask_donation(game: &Game, who: Member) -> Entry {
    let (question, due) = match game.counter().ok().and_then(|it| it.donation_due(who)) {
        Some((level, due)) => (format!("Donate how much towards spell level {level}?"), due),
        None => (format!("How much will {} give?", game.member(who).name), ALMS),
    };
    Entry::amount(&question, due, move |session, gold| {
        session.game.request(Request::Donate(who, gold))
    })
}

fn offer_magic(game: &Game, who: Member) -> Response<Entry> {
    let most = game.counter()?.magic_for_sale(who)?;
    Ok(Entry::amount("How many points?", most, move |session, points| {
        session.game.request(Request::Magic(who, points))
    }))
}

fn offer_remedy(game: &Game, who: Member) -> Response<Confirm> {
    let Remedy { service, ills, banes, price } = game.counter()?.remedy(who)?;
    let troubles: Vec<_> =
        ills.iter().map(|it| it.to_string()).chain(banes.iter().map(|it| it.to_string())).collect();
    let question = match (service, &troubles[..]) {
        (Service::HitPoint, _) => format!("Healing will be {price} gold. Pay?"),
        (_, []) => format!("{service} will be {price} gold. Pay?"),
        (_, [only]) => format!("{only}? A cure will be {price} gold. Pay?"),
        (_, [first, ..]) => format!("{first}, and more? A cure will be {price} gold. Pay?"),
    };
    Ok(Confirm::new(question, move |session| {
        Flow::close_after(session.game.request(Request::Remedy(who)))
    }))
}

fn offer_spellbook(game: &Game, who: Member) -> Response<Confirm> {
    let (level, price) = game.counter()?.spellbook_for(who)?;
    let question = format!("The book of level {level} is {price} gold. Buy it?");
    Ok(Confirm::new(question, move |session| {
        Flow::close_after(session.game.request(Request::Spellbook(who)))
    }))
}

impl Screen for Shopping {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Shop
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        pick_member(&mut session.active, input);
        self.menu.handle(input).map_or(Ok(Flow::Stay), |action| self.act(session, action))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let Ok(shop) = session.game.counter().map(|it| it.shop) else { return };
        canvas.picture(shop.picture, VIEW);
        canvas.stage(session);
        draw_caption(canvas, &shop.name);
        draw_party(canvas, &session.game, Some(session.active));
        notices::draw(session, canvas, shop.trade);
        match &self.question {
            Some(question) => {
                let end = canvas.prompt(question);
                self.menu.draw_from(canvas, end.cell(1, 0));
            }
            None => self.menu.draw_bar(canvas),
        }
        canvas.hints(&hints::MEMBER_MENU);
    }

    fn music(&self, _: &Session) -> Option<Cue> {
        matches!(self.trade, Trade::Temple | Trade::Tavern)
            .then(|| Cue::Song(self.trade.to_string().to_lowercase()))
    }
}
