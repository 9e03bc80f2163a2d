//! The lists for buying and selling.

use crate::content::Colour;
use crate::game::{Counter, Member, Request, Ware, prices};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::{Creature, Gear, Item, Pack, Refusal, Rules, equipment};
use crate::screens::canvas::VIEW;
use crate::screens::widgets::{Confirm, List, draw_item, draw_item_stage, name_member, noted_row};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

const GOODS: Rect = Rect { y: 40, height: 176, ..VIEW };
/// What the highlighted item would do for each member, under a rule.
const COMPARISON: Rect = Rect { y: GOODS.bottom() + 20, ..VIEW.inset(8, 0) };

/// Up and down belong to the list here, so left and right change the member.
fn change_member(session: &mut Session, input: Input) {
    match input {
        Input::Key(Key::Left) => session.active = session.active.previous(),
        Input::Key(Key::Right) => session.active = session.active.next(),
        _ => _ = name_member(&mut session.active, input),
    }
}

fn draw_goods(
    session: &Session,
    canvas: &mut Canvas,
    title: &str,
    list: List,
    goods: &[(Item, String)],
) {
    let rules = session.rules();
    draw_item_stage(session, canvas, title, Some(session.active));
    let row = |(item, note): &(Item, String)| noted_row(rules, *item, note);
    list.draw(canvas, GOODS, goods.iter().map(row));
    canvas.rule(Rect { y: GOODS.bottom() + 8, ..VIEW });
    if let Some(&(item, _)) = list.pick(goods) {
        draw_item(rules, canvas, item);
        draw_comparison(session, canvas, item.apparent());
    }
}

fn draw_comparison(session: &Session, canvas: &mut Canvas, item: Item) {
    let rules = session.rules();
    if item.secrets.appearance.is_some() || item.gear(rules).is_none_or(|gear| gear == Gear::Light)
    {
        return;
    }
    for who in Member::all() {
        let (member, at) = (session.game.member(who), COMPARISON.corner().cell(0, who.index()));
        let (verdict, colour) = compare(rules, member, item);
        canvas.entry(at, COMPARISON.columns(), &member.name, verdict, colour);
    }
}

/// How a member would fare with an item in place of what is readied now.
fn compare(rules: &Rules, member: &Creature, item: Item) -> (String, Colour) {
    match equipment::check_suits(member, rules, item) {
        Err(Refusal::TooLow(attribute, needed)) => {
            return (format!("needs {attribute} {needed}"), Colour::Red);
        }
        Err(_) => return ("will not use it".into(), Colour::Red),
        Ok(()) => {}
    }
    let kept = member.pack.readied().filter(|other| other.gear(rules) != item.gear(rules));
    let pack =
        Pack::holding(kept.chain([Item { readied: true, ..item }]).collect()).unwrap_or_default();
    let (now, then) = (member.profile(rules), Creature { pack, ..member.clone() }.profile(rules));
    let (text, gain) = match item.gear(rules) {
        Some(Gear::Weapon) => (
            format!("{} → {}", now.damage, then.damage),
            then.damage.double_mean() - now.damage.double_mean(),
        ),
        Some(gear) if gear.is_armor() => {
            (format!("armor {} → {}", now.armor, then.armor), then.armor - now.armor)
        }
        _ => return ("can use it".into(), Colour::White),
    };
    match gain {
        1.. => (format!("{text} ▲"), Colour::Green),
        0 => (format!("{text} ="), Colour::White),
        _ => (format!("{text} ▼"), Colour::Yellow),
    }
}

#[derive(Default)]
pub(super) struct Buying {
    list: List,
}

/// Has the buyer ready a ware from the pack, in place of whatever of its kind was readied.
fn ready_bought(session: &mut Session, ware: Item) -> Response<()> {
    let items = session.game.member(session.active).pack.items();
    let slot = items.iter().rposition(|item| (item.kind, item.plus) == (ware.kind, ware.plus));
    Ok(session.game.change_to(session.active, slot.ok_or("Buy one first.")?)?)
}

impl Screen for Buying {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Buy
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        change_member(session, input);
        if let Some(index) = self.list.handle(input, session.game.counter()?.wares().len()) {
            session.game.request(Request::Buy(session.active, index))?;
        } else if matches!(input, Input::Key(key) if key.shortcut() == Some('r')) {
            let wares = session.game.counter()?.wares();
            ready_bought(session, self.list.pick(&wares).ok_or(Refusal::NoItem)?.item)?;
        }
        Ok(Flow::close_on_esc(input))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let buyer = session.game.member(session.active);
        let row = |Ware { item, left }| {
            let price = prices::asking(session.rules(), buyer, item);
            (
                item,
                match left {
                    None => price.to_string(),
                    Some(0) => "sold out".into(),
                    Some(left) => format!("{left} at {price}"),
                },
            )
        };
        let goods: Vec<_> =
            session.game.counter().into_iter().flat_map(Counter::wares).map(row).collect();
        draw_goods(
            session,
            canvas,
            &format!("Buy, for {}", session.game.member(session.active).name),
            self.list,
            &goods,
        );
        canvas.hints(&[
            ("↑↓", "item"),
            ("←→ 1-6", "buyer"),
            ("Enter", "buy"),
            ("R", "ready it"),
            ("Esc", "back"),
        ]);
    }
}

#[derive(Default)]
pub(in crate::screens) struct Selling {
    list: List,
}

/// The active member's items that are not readied, each with its slot.
fn loose_items(session: &Session) -> Vec<(usize, Item)> {
    session
        .game
        .member(session.active)
        .pack
        .items()
        .iter()
        .copied()
        .enumerate()
        .filter(|(_, item)| !item.readied)
        .collect()
}

impl Screen for Selling {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Sell
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        change_member(session, input);
        let (who, items) = (session.active, loose_items(session));
        let Some((slot, _)) = self.list.handle(input, items.len()).map(|index| items[index]) else {
            return Ok(Flow::close_on_esc(input));
        };
        let question = format!(
            "\"{} gold for the {}.\" Sell?",
            prices::offer(session.game.rules(), session.game.member(who), slot)?,
            prices::lot(session.game.rules(), session.game.member(who), slot)?
                .name(session.rules())
        );
        Ok(Flow::open(Confirm::new(question, move |session| {
            Flow::close_after(session.game.sell(who, slot))
        })))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let goods: Vec<_> = loose_items(session)
            .into_iter()
            .map(|(slot, item)| {
                (
                    item,
                    prices::offer(session.rules(), session.game.member(session.active), slot)
                        .map_or("-".into(), |offer| offer.to_string()),
                )
            })
            .collect();
        draw_goods(
            session,
            canvas,
            &format!("Sell, from {}'s pack", session.game.member(session.active).name),
            self.list,
            &goods,
        );
        if goods.is_empty() {
            canvas.centred(GOODS.inset(0, 72), "Nothing that is not readied.", Colour::Grey);
        }
        canvas.hints(&[
            ("↑↓", "item"),
            ("←→ 1-6", "seller"),
            ("Enter", "ask for an offer"),
            ("Esc", "back"),
        ]);
    }
}
