//! The party's own square: what lies on it, and what is built into it.

use strum::Display;

use super::canvas::{Canvas, VIEW};
use super::desk::Desk;
use super::items::{Items, confirm_offering, draw_item};
use super::screen::{Flow, Input, Response, Screen, ScreenName};
use super::town::Selling;
use super::views::standing;
use super::widgets::{Confirm, LOWER_SIDE, List, Menu, draw_party, pick_member};
use crate::content::Colour;
use crate::game::Game;
use crate::game::dungeon::{Role, Whence};
use crate::gfx::{Figure, Rect};
use crate::hardware::keyboard::Key;
use crate::rules::{Item, ItemTraits};

const ROWS: Rect = Rect { y: 44, height: 288, ..VIEW };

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
    #[strum(to_string = "Go Through")]
    Go,
    Leave,
}

pub(super) struct Ground {
    list: List,
    actions: Vec<Action>,
    menu: Menu<Action>,
}

/// What can be done on the party's square. Leave is always the last.
fn actions(game: &Game) -> Vec<Action> {
    let (items, role, in_shop) = (game.underfoot(), game.role_underfoot(), game.is_in_shop());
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
        (Action::Drink, role == Role::Fountain),
        (Action::Go, role.is_exit()),
        (Action::Leave, true),
    ];
    offered.into_iter().filter_map(|(action, is_possible)| is_possible.then_some(action)).collect()
}

impl Ground {
    pub fn new(desk: &Desk) -> Response<Self> {
        let actions = actions(&desk.game);
        if actions == [Action::Leave] {
            return Err("There is nothing here but the ground.".into());
        }
        Ok(Self { list: List::default(), menu: Menu::bar(&actions, Action::Leave), actions })
    }

    fn act(desk: &mut Desk, action: Action, index: usize) -> Response {
        let (game, who) = (&mut desk.game, desk.active);
        let place = game.state().place;
        match action {
            Action::Take => game.pick_up(who, index)?,
            Action::All => game.pick_up_all(who)?,
            Action::Eat => game.eat_item(who, Whence::Ground(index))?,
            Action::Offer => return confirm_offering(desk, who, Whence::Ground(index)),
            Action::Items => return Ok(Flow::swap(Items::to_offer(desk, who))),
            Action::Buy => game.buy_ware(who, index)?,
            Action::Pilfer => {
                let steal = move |desk: &mut Desk| {
                    desk.game.steal_ware(who, index)?;
                    Ok(Flow::Home)
                };
                return Ok(Flow::open(Confirm::new("Take it without paying?", steal).warily()));
            }
            Action::Sell => return Ok(Flow::open(Selling::default())),
            Action::Consult => game.consult_altar()?,
            Action::Drink => game.drink_from_fountain(who)?,
            Action::Go => game.take_exit()?,
            Action::Leave => return Ok(Flow::Close),
        }
        let is_done = game.state().place != place
            || actions(game) == [Action::Leave]
            || action == Action::All;
        Ok(if is_done { Flow::Close } else { Flow::Stay })
    }

    fn row(desk: &Desk, index: usize, item: Item) -> (Colour, String) {
        let (rules, turn) = (desk.rules(), desk.game.state().delve.turn);
        let note = match desk.game.ware_price(desk.active, index) {
            Ok(price) => price.to_string(),
            Err(_) if item.is_tainted(rules, turn) => "old".into(),
            Err(_) if item.is(rules, ItemTraits::CORPSE) => "fresh".into(),
            Err(_) => String::new(),
        };
        (Colour::Grey, format!("{:<33.32}{note:>6}", item.name(rules)))
    }
}

impl Screen for Ground {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Ground
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        if !matches!(input, Input::Key(Key::Up | Key::Down)) {
            pick_member(&mut desk.active, input);
        }
        let count = desk.game.underfoot().len();
        let clicked = self.list.handle(input, count).map(|_| self.menu.highlighted());
        let action = self.menu.handle(input).or(clicked);
        action.map_or(Ok(Flow::Stay), |action| Self::act(desk, action, self.list.at(count)))
    }

    fn refresh(&mut self, desk: &mut Desk) {
        let actions = actions(&desk.game);
        if actions != self.actions {
            (self.menu, self.actions) = (Menu::bar(&actions, Action::Leave), actions);
        }
        if let Role::Stairs(slope) = desk.game.role_underfoot() {
            self.menu.relabel(Action::Go, format!("Go {slope}"));
        }
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let (game, items) = (&desk.game, desk.game.underfoot());
        let fixture = game.fixture(game.state().place.at).filter(|it| it.role != Role::Trap);
        canvas.stage(desk);
        draw_party(canvas, game, Some(desk.active));
        canvas.heading(VIEW, if game.is_in_shop() { "For sale" } else { "On the ground" });
        let rows: Vec<_> =
            items.iter().enumerate().map(|(index, &item)| Self::row(desk, index, item)).collect();
        self.list.draw(canvas, ROWS, &rows);
        if let Some(&item) = self.list.pick(items) {
            draw_item(desk.rules(), canvas, item);
        } else if let Some(fixture) = fixture {
            canvas.heading(LOWER_SIDE, &fixture.name);
            canvas.paragraph(LOWER_SIDE.inset(8, 36), &fixture.description, Colour::Grey);
            if let Some(prop) = fixture.prop {
                let area = standing(canvas, prop);
                canvas.figure(Figure::new(prop, area));
            }
        }
        self.menu.draw_bar(canvas);
        canvas.hints(&[
            ("↑↓", "item"),
            ("←→", "option"),
            ("Enter", "choose"),
            ("1-6", "member"),
            ("Esc", "back"),
        ]);
    }
}
