//! A search for loops of safe actions that go on yielding gold, attributes or hit points.

use std::sync::LazyLock;

use super::fixture::*;
use super::floors::descended;
use super::play::*;
use super::scarcity::shopping;
use crate::game::{Game, Halt, Phase, Place, Request, Role, Target, powers, prices};
use crate::rules::magic::{Element, Learnt, Source, casting, study};
use crate::rules::{
    Altar, Attribute, Creature, CurseState, Item, Pack, Pool, Remains, advancement, experience,
    health,
};

/// How often a loop is run before it must have run dry, and then again to see that it has.
const ROUNDS: usize = 12;

type Loop = Box<dyn Fn(Game) -> Game>;

/// What the party has, and what lies on floor 1 for the taking: gold, hit points and attributes.
fn assets(game: &Game) -> [i64; 3] {
    let heaps = || game.state().atlas.get(world().floors[0].map).unwrap().heaps.values();
    let items = game.party().items().chain(heaps().flat_map(|heap| &heap.items));
    let resale = items.map(|&item| resale(item)).chain(heaps().map(|heap| heap.gold));
    let members = || game.party().members.iter();
    [
        i64::from(game.party().purse.gold) + resale.map(i64::from).sum::<i64>(),
        members().map(|it| i64::from(it.form.map_or(it.health, |form| form.own_health).most)).sum(),
        members().flat_map(|it| it.attributes.values()).map(|&it| i64::from(it)).sum(),
    ]
}

fn charmer() -> Creature {
    static CHARMER: LazyLock<Creature> = LazyLock::new(|| {
        let mut charmer = plain();
        charmer.attributes[Attribute::Charisma] = 21;
        charmer
    });
    CHARMER.clone()
}

fn resale(item: Item) -> u32 {
    let seller = Creature {
        pack: Pack::holding(vec![Item { readied: false, ..item }]).unwrap(),
        ..charmer()
    };
    let lots = prices::lot(rules(), &seller, 0).map_or(0, |lot| item.count / lot.count.max(1));
    prices::offer(rules(), &seller, 0).unwrap_or(0) * u32::from(lots)
}

/// On floor 1, a devout leader at the last level who knows every spell of a kind.
fn master(calling: &str) -> Game {
    let mut master = with_faith(hero(calling, 30), |faith| faith.record = 30);
    master.attributes[Attribute::Intelligence] = 39;
    master.attributes[Attribute::Wisdom] = 39;
    for (spell, text) in rules().book_spells.iter() {
        if study::terms(&master, rules(), spell).is_some() {
            master.spellbook.add(Learnt { spell, is_forgotten: false, is_proven: true });
            if master.pack.items().iter().all(|it| it.kind != text.book) {
                master.pack.add(rules(), Item::new(rules(), text.book, 0)).unwrap();
            }
        }
    }
    let master = equipped(master, &["lamp", "mace", "leather-armor", "arrows", "wand-fire"]);
    descended(1, 1)
        .with_member(lead(), |it| *it = master.clone())
        .with_chart(|chart| chart.bands.clear())
}

/// As if the party had rested and eaten for as long as it liked, and come back to floor 1.
fn refreshed(game: Game, place: Place) -> Game {
    game.with(|state| {
        (state.phase, state.place, state.march.calm, state.delve.recall) =
            (Phase::Roaming, place, u8::MAX, 0);
        if state.atlas.get(place.map).unwrap().is_walled_in(place.at) {
            state.place.at = state.atlas.site(world(), place).vacant_squares()[0];
        }
        for member in &mut state.party.members {
            (member.conditions, member.stomach) = (Default::default(), Some(Default::default()));
            member.acquired.end_timed();
            (member.health.now, member.magic.now) = (member.health.most, member.magic.most);
            member.faith.iter_mut().for_each(|faith| faith.patience = 0);
        }
    })
}

fn loops(game: &Game) -> Vec<(String, Loop)> {
    let at_altar = |game: Game| {
        let (at, side) = (game.state().place.at, game.lead().faith.unwrap().side);
        game.with_chart(|chart| chart.build(world(), at, Role::Altar(Altar::Of(side))))
    };
    let mut all: Vec<(String, Loop)> = vec![
        ("praying".into(), Box::new(move |game| at_altar(game).praying())),
        (
            "offering vermin".into(),
            Box::new(move |game| {
                let died = game.state().delve.turn;
                let newt = Item {
                    remains: Some(Remains { monster: monster("newt"), died }),
                    ..item("corpse")
                };
                at_altar(game).offering(newt).praying()
            }),
        ),
        (
            "losing and regaining a level".into(),
            Box::new(|game| {
                game.with(|state| {
                    let leader = &mut state.party.members[0];
                    experience::drain_level(leader, rules());
                    experience::restore(leader);
                    experience::reconcile(leader, rules(), &mut state.rng);
                })
            }),
        ),
    ];
    for source in casting::spell_sources(game.lead(), rules()) {
        let Ok(power) = game.check_power(lead(), source, Halt::Encamped) else { continue };
        all.push((
            power.name.clone(),
            Box::new(move |mut game| {
                let (before, items) =
                    (game.clone(), powers::craft_targets(game.party(), rules(), lead(), source));
                let target =
                    items.first().map_or(lead().into(), |&(who, slot)| Target::Item(who, slot));
                let stays = game.invoke(lead(), source, target, Halt::Encamped).is_ok()
                    && game.map().depth == 1;
                if stays { game } else { before }
            }),
        ));
    }
    for (row, ware) in shopping(game.clone()).counter().unwrap().wares().into_iter().enumerate() {
        all.push((
            ware.item.name(rules()),
            Box::new(move |game| {
                let gold = game.party().purse.gold;
                let mut game = shopping(game);
                let is_bought = game.request(Request::Buy(lead(), row)).is_ok();
                let mut game = game
                    .with(|state| (state.phase, state.party.purse.gold) = (Phase::Roaming, gold));
                let slot = game
                    .lead()
                    .pack
                    .items()
                    .iter()
                    .position(|it| it.kind == ware.item.kind)
                    .filter(|_| is_bought);
                slot.into_iter().for_each(|slot| {
                    _ = game.invoke(lead(), Source::Item(slot), lead(), Halt::Encamped)
                });
                game
            }),
        ));
    }
    all
}

#[test]
fn every_safe_loop_runs_dry() {
    for game in ["wizard", "priest"].map(master) {
        let (place, loops) = (game.state().place, loops(&game));
        assert!(loops.len() > 50, "only {} loops", loops.len());
        for (name, turn) in loops {
            let run = |game| (0..ROUNDS).fold(game, |game, _| refreshed(turn(game), place));
            let first = run(refreshed(game.clone(), place));
            let (before, after) = (assets(&first), assets(&run(first)));
            assert!(
                before.iter().zip(after).all(|(&before, after)| after <= before),
                "{name}: {before:?} became {after:?}"
            );
        }
    }
}

#[test]
fn nothing_that_can_be_done_to_a_ware_sells_for_more_than_it_cost() {
    let town = &world().maps[world().campaign.start.map];
    for ware in town.shops.iter().flat_map(|shop| &shop.stock) {
        let count = if ware.stacks(rules()) { ware.count } else { Item::COUNT_LIMIT };
        let best = Item {
            plus: Item::PLUS_LIMIT,
            count,
            curse: CurseState::Blessed,
            brand: Some(Element::Fire),
            ..*ware
        };
        assert!(
            resale(best) <= prices::asking(rules(), &charmer(), *ware),
            "{}",
            ware.name(rules())
        );
    }
}

#[test]
fn no_source_of_hit_points_takes_anyone_past_the_best_rolls() {
    let mut hero = Creature { health: Pool::full(50), ..plain() };
    let gains = (0..1000).take_while(|_| health::toughen(&mut hero, rules(), 2).is_some()).count();
    assert!(gains > 5);
    assert_eq!(Some(hero.health.most), advancement::hit_point_ceiling(&hero, rules()));
}
