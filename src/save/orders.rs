//! The party's standing orders, for fights and for what it picks up, to and from a save's sections.

use super::flaw::Checked;
use super::ids::check_distinct;
use super::layout::Ordinal;
use super::layout::depths::PickingRecord;
use super::layout::records::OrdersRecord;
use crate::game::{PARTY_SIZE, Pickup, PickupRules};
use crate::rules::combat::ai::StandingOrders;

type Orders = [StandingOrders; PARTY_SIZE];

pub(super) fn records(orders: &Orders) -> Vec<OrdersRecord> {
    let given = (0..).zip(orders).filter(|(_, it)| **it != StandingOrders::default());
    given
        .map(|(member, it)| OrdersRecord {
            member,
            quick: it.is_quick,
            spares_magic: it.spares_magic,
        })
        .collect()
}

pub(super) fn restore(records: &[OrdersRecord]) -> Checked<Orders> {
    check_distinct(records.iter().map(|record| record.member))?;
    let mut orders = Orders::default();
    for &OrdersRecord { member, quick, spares_magic } in records {
        orders[usize::from(member)] = StandingOrders { is_quick: quick, spares_magic };
    }
    Ok(orders)
}

pub(super) fn pickup_records(rules: &PickupRules) -> Vec<PickingRecord> {
    let changed = rules.iter().filter(|&(_, &rule)| rule != Pickup::default());
    changed
        .map(|(sort, &rule)| PickingRecord { sort: Ordinal(sort), rule: Ordinal(rule) })
        .collect()
}

pub(super) fn restore_pickup(records: &[PickingRecord]) -> Checked<PickupRules> {
    check_distinct(records.iter().map(|record| record.sort.0))?;
    let mut rules = PickupRules::default();
    records.iter().for_each(|record| rules[record.sort.0] = record.rule.0);
    Ok(rules)
}
