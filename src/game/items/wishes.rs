//! Reads what is wished for, however it is put, and grants it.

use super::packs;
use crate::game::delve::Delve;
use crate::game::here::Here;
use crate::game::log::{Mood, Noise};
use crate::game::party::Member;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::plain_words;
use crate::rules::{CurseState, Id, Item, ItemKind, ItemTraits, Rules, treasure};
use crate::text::listed;

/// No wish brings more enchantment, or more of a thing than so many new ones, or more gold.
const PLUS_LIMIT: i8 = 3;
const COUNT_LIMIT: u8 = 2;
const GOLD_LIMIT: u32 = 5000;
/// Words that say nothing of which thing is meant.
const FILLERS: &str = "a an the of pair set suit some please i me my wish want would like for give fixed greased rustproof fireproof thoroughly";
const GOLD_WORDS: [&str; 5] = ["gold", "money", "coins", "zorkmids", "pieces"];
/// A word may have one letter wrong for each so many that it has.
const LETTERS_PER_SLIP: usize = 4;
/// Of things that fit equally well, so many are named.
const HINT_LIMIT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wish {
    Item(Item),
    Gold(u32),
}

impl Wish {
    /// What would be granted, which may be less than was asked.
    pub fn read(rules: &Rules, delve: &Delve, text: &str) -> Reply<Self> {
        let asked = Request::read(text);
        if !asked.words.is_empty()
            && asked.words.iter().all(|word| GOLD_WORDS.contains(&word.as_str()))
        {
            return Ok(Self::Gold(asked.count.unwrap_or(GOLD_LIMIT).clamp(1, GOLD_LIMIT)));
        }
        let id = best_match(rules, &asked.words)?;
        let kind = &rules.items[id];
        let is_prize = rules.callings.iter().any(|(_, calling)| calling.prize == Some(id));
        let is_barred =
            kind.traits.intersects(ItemTraits::QUEST | ItemTraits::CORPSE | ItemTraits::TIN);
        if is_barred || is_prize || kind.grants_wishes() || delve.artifacts.contains(&id) {
            return Err(Refusal::Unwishable(kind.name.clone()));
        }
        let plus =
            if treasure::takes_plus(kind) { asked.plus.clamp(-PLUS_LIMIT, PLUS_LIMIT) } else { 0 };
        let item = Item { curse: asked.curse, ..Item::new(rules, id, plus) };
        let most = kind.count.saturating_mul(COUNT_LIMIT).min(Item::COUNT_LIMIT);
        let count =
            asked.count.filter(|_| item.stacks(rules)).map(|it| it.clamp(1, most.into()) as u8);
        Ok(Self::Item(Item { count: count.unwrap_or(item.count), ..item }))
    }

    pub fn name(self, rules: &Rules) -> String {
        match self {
            Self::Item(item) => item.name(rules),
            Self::Gold(gold) => format!("{gold} gold"),
        }
    }
}

pub(crate) fn grant(here: &mut Here, who: Member, wish: Wish) {
    here.cx.sound(Noise::SpellHoly);
    match wish {
        Wish::Item(item) => {
            here.delve.note_made(here.cx.rules(), item);
            packs::make_for(here, who, item);
        }
        Wish::Gold(gold) => {
            here.cx.tell(Mood::Good, format!("It rains {gold} gold."));
            here.party.purse.receive(&mut here.cx, gold);
        }
    }
}

/// What was typed, with the particulars taken out of it.
#[derive(Default)]
struct Request {
    count: Option<u32>,
    plus: i8,
    curse: CurseState,
    words: Vec<String>,
}

impl Request {
    fn read(text: &str) -> Self {
        let mut request = Self::default();
        let text = text.to_lowercase().replace('+', " +");
        for token in text.split(|it: char| it.is_whitespace() || ",()".contains(it)) {
            match (token, token.parse::<i64>()) {
                (_, Ok(plus)) if token.starts_with(['+', '-']) => {
                    request.plus = plus.clamp(-9, 9) as i8
                }
                (_, Ok(count)) => request.count = count.try_into().ok(),
                ("two", _) => request.count = Some(2),
                ("blessed" | "holy", _) => request.curse = CurseState::Blessed,
                ("cursed" | "unholy", _) => request.curse = CurseState::Cursed,
                ("uncursed", _) => request.curse = CurseState::Uncursed,
                _ => request.words.extend(words(token)),
            }
        }
        request
    }
}

fn words(text: &str) -> Vec<String> {
    let plain = plain_words(&text.replace('-', " "));
    plain
        .split(' ')
        .filter(|word| !word.is_empty() && !FILLERS.split(' ').any(|it| it == *word))
        .map(str::to_owned)
        .collect()
}

/// The letters by which two words differ, if they are near enough to be the same. A plural is free.
fn slips(typed: &str, known: &str) -> Option<usize> {
    let slips =
        strsim::damerau_levenshtein(typed.trim_end_matches('s'), known.trim_end_matches('s'));
    (slips <= typed.len().min(known.len() + 1).saturating_sub(1) / LETTERS_PER_SLIP)
        .then_some(slips)
}

/// How badly a kind fits: the words typed that it lacks, the letters wrong in the rest, and the
/// words of its name that were not typed. `None` unless it has at least half of them.
fn misfit(typed: &[String], kind: &ItemKind, key: &str) -> Option<(usize, usize, usize)> {
    let name = words(&kind.name);
    let known = [
        name.clone(),
        words(key),
        kind.sort.map(|sort| words(&sort.to_string())).unwrap_or_default(),
    ]
    .concat();
    let nearest = |word: &String| known.iter().filter_map(|it| slips(word, it)).min();
    let found: Vec<_> = typed.iter().filter_map(nearest).collect();
    // Run together, as in "longsword" and "grays wandir", a name is still the name.
    if slips(&typed.concat(), &name.concat()) == Some(0) {
        return Some((0, 0, 0));
    }
    let untyped =
        name.iter().filter(|it| typed.iter().all(|word| slips(word, it).is_none())).count();
    let lacking = typed.len() - found.len();
    (!found.is_empty() && lacking <= found.len()).then(|| (lacking, found.iter().sum(), untyped))
}

fn best_match(rules: &Rules, typed: &[String]) -> Reply<Id<ItemKind>> {
    let fit = |(id, kind)| Some((misfit(typed, kind, rules.items.names.key(id))?, id));
    let fits: Vec<_> = rules.items.iter().filter_map(fit).collect();
    let best = fits.iter().map(|&(misfit, _)| misfit).min().ok_or(Refusal::NoSuchThing)?;
    let tied: Vec<_> =
        fits.iter().filter(|&&(misfit, _)| misfit == best).map(|&(_, id)| id).collect();
    let names = tied.iter().take(HINT_LIMIT).map(|&id| rules.items[id].name.clone());
    let more = (tied.len() > HINT_LIMIT).then(|| "another".into());
    match tied[..] {
        [only] => Ok(only),
        _ => Err(Refusal::Which(listed(names.chain(more), "or"))),
    }
}
