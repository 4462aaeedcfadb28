//! The open document, its history, selection, tools and actions.
