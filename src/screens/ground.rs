//! The party's own square: what lies on it, and what is built into it.

use strum::Display;

use super::canvas::VIEW_LIST;
use super::items::{Items, confirm_offering, eat};
use super::log::Line;
use super::pick_item::PickItem;
use super::town::Selling;
use super::views::standing;
use super::widgets::{
    Confirm, LOWER_SIDE, List, Menu, draw_item, draw_item_stage, name_member, noted_row,
};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints, portal};
use crate::game::{Game, ItemPlace, Role, stall};
use crate::gfx::Figure;
use crate::rules::{Item, ItemTraits, meal};

#[derive(Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "title_case")]
enum Action {
    Take,
    All,
    Eat,
    Offer,
    #[strum(to_string = "Items to Offer")]
    Items,
    Buy,
    Pilfer,
    Sell,
    #[strum(to_string = "Reveal Curses")]
    Consult,
    Drink,
    #[strum(to_string = "Wet an Item")]
    Dip,
    Kick,
    #[strum(to_string = "Go Through")]
    Go,
    Leave,
}

pub(super) struct GroundScreen {
    list: List,
    menu: Menu<Action>,
}

/// What can be done on the party's square. Leave is always the last.
fn actions(game: &Game) -> Vec<Action> {
    let (items, role, in_shop) =
        (game.site().underfoot(), game.site().role_underfoot(), game.site().is_in_shop());
    let (is_free, is_for_sale) = (!items.is_empty() && !in_shop, !items.is_empty() && in_shop);
    let offered = [
        (Action::Take, is_free),
        (Action::All, is_free),
        (Action::Eat, is_free && items.iter().any(|item| item.nutrition(game.rules()) > 0)),
        (Action::Offer, is_free && role.altar().is_some()),
        (Action::Items, role.altar().is_some()),
        (Action::Buy, is_for_sale),
        (Action::Pilfer, is_for_sale),
        (Action::Sell, in_shop),
        (Action::Consult, role.altar().is_some()),
        (Action::Drink, role.is_spring()),
        (Action::Dip, role.is_wet()),
        (Action::Kick, role == Role::Sink),
        (Action::Go, role.is_exit()),
        (Action::Leave, true),
    ];
    offered.into_iter().filter_map(|(action, is_possible)| is_possible.then_some(action)).collect()
}

impl GroundScreen {
    pub fn new(session: &Session) -> Response<Self> {
        let actions = actions(&session.game);
        if actions == [Action::Leave] {
            return Err("There is nothing here but the ground.".into());
        }
        Ok(Self { list: List::default(), menu: Menu::bar(&actions, Action::Leave) })
    }

    fn act(session: &mut Session, action: Action, index: usize) -> Response {
        let (game, who) = (&mut session.game, session.active);
        let place = game.state().place;
        let is_kin = game
            .site()
            .underfoot()
            .get(index)
            .is_some_and(|&it| meal::is_cannibalism(game.member(who), game.rules(), it));
        match action {
            Action::Take => game.pick_up(who, index)?,
            Action::All => game.pick_up_all(who)?,
            Action::Eat if is_kin => return eat(session, who, ItemPlace::Ground(index)),
            Action::Eat => game.eat_item(who, ItemPlace::Ground(index))?,
            Action::Offer => return confirm_offering(session, who, ItemPlace::Ground(index)),
            Action::Items => return Ok(Flow::swap(Items::to_offer(session, who))),
            Action::Buy => game.buy_ware(who, index)?,
            Action::Pilfer => {
                let steal = move |session: &mut Session| {
                    session.game.steal_ware(who, index)?;
                    Ok(Flow::Home)
                };
                return Ok(Flow::open(Confirm::new("Take it without paying?", steal).warily()));
            }
            Action::Sell => return Ok(Flow::open(Selling::default())),
            Action::Consult => game.consult_altar()?,
            Action::Drink => game.drink_from_fountain(who)?,
            Action::Dip => {
                let things = game.party().holdings().map(|(holder, slot, _)| (holder, slot));
                let dip = |session: &mut Session, holder, slot| session.game.dip(holder, slot);
                return PickItem::new("Dip what?", things.collect(), dip).map(Flow::open);
            }
            Action::Kick => game.kick_sink(who)?,
            Action::Go => return portal::go_through(session),
            Action::Leave => return Ok(Flow::Close),
        }
        let is_done = game.state().place != place
            || actions(game) == [Action::Leave]
            || action == Action::All;
        Ok(if is_done { Flow::Close } else { Flow::Stay })
    }

    fn row(session: &Session, index: usize, item: Item) -> Line {
        let (rules, turn) = (session.rules(), session.game.state().delve.turn);
        let note =
            match stall::price(session.game.site(), session.game.member(session.active), index) {
                Ok(price) => price.to_string(),
                Err(_) if item.is_tainted(rules, turn) => "old".into(),
                Err(_) if item.is(rules, ItemTraits::CORPSE) => "fresh".into(),
                Err(_) => String::new(),
            };
        noted_row(rules, item, &note)
    }
}

impl Screen for GroundScreen {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Ground
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        name_member(&mut session.active, input);
        let chosen =
            self.menu.handle_with(&mut self.list, session.game.site().underfoot().len(), input);
        chosen.map_or(Ok(Flow::Stay), |(action, index)| Self::act(session, action, index))
    }

    fn refresh(&mut self, session: &mut Session) {
        self.menu.offer(&actions(&session.game));
        if let Role::Stairs(slope) = session.game.site().role_underfoot() {
            self.menu.relabel(Action::Go, format!("Go {slope}"));
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (game, items) = (&session.game, session.game.site().underfoot());
        let fixture = game.site().fixture(game.state().place.at).filter(|it| it.role != Role::Trap);
        let title = if game.site().is_in_shop() { "For sale" } else { "On the ground" };
        draw_item_stage(session, canvas, title, Some(session.active));
        let rows = items.iter().enumerate().map(|(index, &item)| Self::row(session, index, item));
        self.list.draw(canvas, VIEW_LIST, rows);
        if let Some(&item) = self.list.pick(items) {
            draw_item(session.rules(), canvas, item);
        } else if let Some(fixture) = fixture {
            canvas.note(LOWER_SIDE, &fixture.name, &fixture.description);
            if let Some(prop) = fixture.prop {
                let area = standing(canvas, prop);
                canvas.figure(Figure::new(prop, area));
            }
        }
        self.menu.draw_bar(canvas);
        canvas.hints(&hints::ITEM_MENU);
    }
}
