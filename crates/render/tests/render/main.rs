//! Pictures drawn on a real adapter, held against what physics and geometry say they should be.

mod culling;
mod lighting;
mod studio;
mod uploads;
mod views;
