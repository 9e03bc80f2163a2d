//! Tests of the rules and the game that need loaded content, and so cannot live beside them.
//!
//! Expected values are the manual's unless a test's comment or `docs/players/rules.md`
//! calls them ours.

mod fixture;

mod allies;
mod battle_keys;
mod bestiary;
mod blows;
mod camp;
mod characters;
mod cleric_spells;
mod conditions;
mod depths;
mod effects;
mod encounters;
mod health;
mod invariants;
mod items;
mod locks;
mod mage_spells;
mod mods;
mod monster_powers;
mod quick;
mod random_keys;
mod real_time;
mod resuming;
mod shops;
mod story;
mod story_errors;
mod tables;
mod tactics;
mod traps;
mod travel;
mod turns;
mod views;
