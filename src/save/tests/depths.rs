//! What a save of The Depths must refuse, and what it must not.

use std::path::Path;

use serde_json::{Value, json};

use super::damage::{FIRST_SECTION_AT, refusal_from, refusals};
use super::{arbitrary, bytes_of, content, depths, descended, new_game};
use crate::game::{NewGame, State, Time};
use crate::rules::{Condition, Gear, Item, Pack, SACK_ROOM};
use crate::save::{SavedGame, decode, digest};

const SECTION_HEADER: usize = 10;
/// Enough for most records, and for all that comes before their rows of squares.
const BYTES_TRIED: usize = 22;

fn on_a_floor() -> SavedGame {
    descended(3, NewGame::seeded(1))
}

/// The first bytes of the first record in each section that only The Depths has.
fn samples(save: &[u8]) -> Vec<usize> {
    let (mut at, mut places) = (FIRST_SECTION_AT, Vec::new());
    while at < save.len() - 4 {
        let word =
            |offset| usize::from(u16::from_le_bytes([save[at + offset], save[at + offset + 1]]));
        let (size, count) = (word(4), word(6));
        if save[at..].starts_with(b"DELV") || !places.is_empty() {
            places.extend((at + SECTION_HEADER..).take(size.min(BYTES_TRIED)));
        }
        at += SECTION_HEADER + size * count;
    }
    places
}

#[test]
fn any_field_under_a_valid_checksum_is_refused_or_saves_again() {
    let save = bytes_of(&arbitrary::full_descent());
    assert!(refusals(&save, samples(&save).into_iter()) > 300);
}

fn ring() -> Item {
    let rules = &depths().rules;
    let (kind, _) = rules.items.iter().find(|(_, kind)| kind.gear == Some(Gear::Ring)).unwrap();
    Item::new(rules, kind, 0)
}

fn article(readied: bool) -> Value {
    json!({
        "kind": ring().kind.number(), "plus": 0, "count": 1, "readied": readied,
        "grace": "uncursed", "brand": [], "remains": 0, "died": 0, "guise": 0,
        "hides_grace": false, "hides_plus": false,
    })
}

/// A thousand, no two alike.
fn many_gifts() -> Value {
    let gift = |bits| {
        let names = crate::text::flag_spellings(crate::rules::Intrinsics::from_bits_retain(bits));
        json!({"member": 0, "intrinsics": names, "source": "race", "id": 0, "runs_out": false, "turns": 0})
    };
    (1..=1000).map(gift).collect()
}

#[test]
fn each_broken_promise_is_named() {
    let game = on_a_floor();
    let (place, chart) = (game.state.place, game.state.atlas.get(game.state.place.map).unwrap());
    let spot = |x, y| json!({"map": place.map.number(), "x": x, "y": y});
    let (here, town) = (spot(place.at.x, place.at.y), depths().campaign.start.map.number());
    let rock = crate::rules::Square::board(20).find(|&it| chart.is_walled_in(it)).unwrap();
    let edge = |x, edge| json!([{"spot": spot(x, 5), "side": "west", "edge": edge}]);
    let carried =
        |readied, count| json!(vec![json!({"member": 0, "item": article(readied)}); count]);
    let lying = |readied| json!({"spot": here, "item": article(readied)});
    let heap = ("/heaps", json!([{"spot": here, "gold": 0, "known": true}]));
    let gift = |names: &[&str], source| json!([{"member": 0, "intrinsics": names, "source": source, "id": 0, "runs_out": false, "turns": 0}]);
    let blind = json!({"member": 0, "condition": "blind", "turns": 1});
    let form =
        json!([{"member": 0, "monster": 0, "turns": 1, "hit_points": 1, "max_hit_points": 1}]);
    let learnt = json!([{"member": 0, "spell": 0, "forgotten": false, "proven": false}]);
    let cases = [
        ("/delve", Value::Null, "delve: a game with generated floors must have one"),
        ("/delve/deepest", json!(51), "delve.deepest: 51 is not from 0 to 50"),
        ("/delve/recall_depth", json!(51), "delve.recall_depth: 51 is not from 0 to 50"),
        ("/delve/detected/20", json!([0]), "delve.detected: 0,20 is not on the map"),
        ("/guises/0/guise", json!(0), "guises[0].guise: unknown guise id 0"),
        ("/artifacts", json!([0]), "artifacts[0]: unknown item id 0"),
        ("/uniques", json!([0]), "uniques[0]: unknown monster id 0"),
        ("/party/0/level", json!(31), "party[0].level: 31 is not from 1 to 30"),
        ("/vocations/0/member", json!(6), "vocations[0].member: 6 is not from 0 to 5"),
        ("/vocations/1/member", json!(0), "vocations[1]: an earlier record gives this member"),
        ("/vocations/0/calling", json!(0), "vocations[0].calling: unknown calling id 0"),
        ("/vocations/0/merit", json!(201), "merit: 201 is not from -200 to 200"),
        ("/vocations/0/nutrition", json!(2001), "nutrition: 2001 is not from -999 to 2000"),
        ("/vocations/0/best_level", json!(0), "best_level: 0 is not from 1 to 30"),
        ("/vocations/0/sapped/0", json!(255), "sapped[0]: 255 is not from 0 to 40"),
        ("/vocations/0/exercise/0", json!(-128), "exercise[0]: -128 is not from -99 to 99"),
        ("/vocations/0/mana_part", json!(100_000), "mana_part: 100000 is not from 0 to 99999"),
        ("/vocations", json!([]), "practice[0]: this member has no calling"),
        ("/memory", learnt, "memory[0].spell: unknown spell id 0"),
        ("/conditions", json!([blind, blind]), "conditions[1]: an earlier record"),
        ("/gifts", gift(&[], "prayer"), "gifts[0].intrinsics: there are none"),
        ("/gifts", gift(&["flying"], "corpse"), "gifts[0].id: unknown monster id 0"),
        ("/gifts", many_gifts(), "gifts[999]: a member has at most 999"),
        ("/forms", form, "forms[0].monster: unknown monster id 0"),
        ("/packs/0/item/plus", json!(-10), "packs[0].item.plus: -10 is not from -9 to 9"),
        ("/packs/0/item/count", json!(0), "count: only a wand or a staff can have 0"),
        ("/packs/0/item/remains", json!(65_535), "remains: unknown monster id 65535"),
        ("/packs", carried(true, 3), "cannot be readied with the rest"),
        ("/packs", carried(false, 33), "pack"),
        ("/articles", json!([article(true)]), "articles[0]: only an item in a pack"),
        ("/floors/0/map", json!(town), "is not a generated floor"),
        ("/floors/0/north/0", json!([4]), "floors[0].north: the North side of 4,0 is bedrock"),
        ("/floors", json!([]), "is missing"),
        ("/edges", edge(5, "wall"), "edges[0]: the walls of a generated floor are not listed"),
        ("/edges", edge(20, "door"), "edges[0]: the West side of 20,5 is bedrock"),
        ("/surveys/0/lit/0", json!([20]), "surveys[0].lit: 20,0 is not on the map"),
        ("/fixtures/0/id", json!(0), "fixtures[0].id: unknown fixture id 0"),
        ("/rooms", json!([{"spot": here, "id": 0}]), "rooms[0].id: unknown set piece id 0"),
        ("/heaps", json!([]), "loot[0]: no heap lies there"),
        ("/lurkers", json!([]), "troops[0]: no band stands there"),
        ("/troops", json!([]), "lurkers[0]: this band has no monsters"),
        ("/troops/0/count", json!(0), "troops[0].count: 0 is not from 1 to 255"),
        ("/lurkers/0/spot/x", json!(20), "lurkers[0].spot: 20,"),
    ];
    let single = cases.map(|(pointer, value, expected)| (vec![(pointer, value)], expected));
    let joint = [
        (vec![("/game/x", json!(rock.x)), ("/game/y", json!(rock.y))], "is solid rock"),
        (vec![heap, ("/loot", json!([lying(true)]))], "loot[0].item: only an item in a"),
    ];
    for (changes, expected) in single.into_iter().chain(joint) {
        let cause = refusal_from(&game, &changes);
        assert!(cause.contains(expected), "{}: {cause}", changes[0].0);
    }
}

#[test]
fn the_search_has_no_dungeon() {
    let game = new_game(0);
    let spot = json!({"map": game.state.place.map.number(), "x": 1, "y": 1});
    let bands = ("/lurkers", json!([{"spot": spot, "temper": "awake"}]));
    assert_eq!(
        refusal_from(&game, &[bands]),
        "lurkers: only a game that has generated floors has these"
    );
}

#[test]
fn what_only_the_depths_allows_is_kept() {
    let changes: [fn(&mut State); 4] = [
        |state| (state.clock.now, state.clock.latest) = (Time::TURNING, Time(Time::TURNING.0 * 9)),
        |state| {
            state
                .party
                .members
                .iter_mut()
                .for_each(|it| it.conditions.set_turns(Condition::Fainting, 3))
        },
        |state| {
            state.party.members[0].pack =
                Pack::holding(vec![Item { readied: true, ..ring() }; 2]).unwrap()
        },
        |state| {
            let most = depths().rules.tables.pack_size + SACK_ROOM;
            state.party.members[0].pack = Pack::holding(vec![ring(); most]).unwrap();
        },
    ];
    for change in changes {
        let mut game = on_a_floor();
        let before = digest(&game.state, depths());
        change(&mut game.state);
        assert_ne!(digest(&game.state, depths()), before);
        assert_eq!(decode(Path::new("any"), &bytes_of(&game), content()), Ok(game));
    }
}

#[test]
fn every_floor_together_makes_a_small_save() {
    let mut game = content().resume(on_a_floor().state);
    (1..=depths().bottom()).for_each(|depth| game.go_to_depth(depth, None));
    let game = SavedGame::of(game.state().clone(), 0);
    let bytes = bytes_of(&game);
    assert!(bytes.len() < 150_000, "{} bytes", bytes.len());
    assert_eq!(decode(Path::new("any"), &bytes, content()), Ok(game));
}
