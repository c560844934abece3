//! The pages of the settings. A change takes effect at once, and is written to the settings file.

use super::link;
use crate::Live;
use crate::gamepad::{BUTTONS, TARGETS};
use crate::menu::{Action, Item, Page, PageId};
use crate::settings::{DESCRIPTIONS, Description, GAMEPAD_PREFIX, gamepad_button};

impl Live {
    pub(super) fn settings_page(&self) -> Page {
        let item = |Description { name, title, hint, values, .. }: &Description| {
            let (values, now) = (values(), self.settings.get(name));
            let action = match values[..] {
                [(one, _), (other, _)] => {
                    Action::Set(name.to_string(), if now == one { other } else { one }.into())
                }
                _ => Action::Enter(PageId::Setting(name.to_string())),
            };
            let shown = values.iter().find(|(value, _)| *value == now).map_or(&*now, |(_, shown)| shown);
            Item::new(*title, action).value(shown).hint(*hint)
        };
        let offered = DESCRIPTIONS.iter().filter(|setting| self.console.is_window() || !setting.needs_window);
        let gamepad = link("Gamepad", PageId::Gamepad).hint("Bind its buttons to keys.");
        Page::new("Settings", offered.map(item).chain([gamepad]))
    }

    pub(super) fn setting_page(&self, name: &str) -> Page {
        let (title, hint, values): (_, _, Vec<(&str, String)>) =
            match DESCRIPTIONS.iter().find(|setting| setting.name == name) {
                Some(setting) => {
                    let values = (setting.values)().into_iter().map(|(value, shown)| (value, shown.into()));
                    (setting.title, setting.hint, values.collect())
                }
                None => {
                    let title = gamepad_button(name).map_or("", |button| BUTTONS[button].title);
                    (title, "", TARGETS.map(|target| (target, target_title(target))).into())
                }
            };
        let now = self.settings.get(name);
        let selected = values.iter().position(|(value, _)| *value == now).unwrap_or_default();
        let items = values.into_iter().map(|(value, shown)| {
            let item = Item::new(shown, Action::Set(name.into(), value.into())).hint(hint);
            if value == now { item.value("now") } else { item }
        });
        Page { selected, ..Page::new(title, items) }
    }

    pub(super) fn gamepad_page(&self) -> Page {
        let hint = match self.gamepads.names() {
            Ok(names) if names.is_empty() => "No gamepad is plugged in.".into(),
            Ok(names) => format!("Plugged in: {}", names.join(", ")),
            Err(reason) => format!("Gamepads cannot be used: {reason}"),
        };
        let items = BUTTONS.iter().zip(self.settings.gamepad.0).map(|(button, target)| {
            let page = PageId::Setting(format!("{GAMEPAD_PREFIX}{}", button.name));
            link(button.title, page).value(target_title(target)).hint(&hint)
        });
        Page::new("Gamepad", items)
    }
}

fn target_title(target: &str) -> String {
    match target {
        _ if let Some(switch) = target.strip_prefix("joy-") => format!("Joystick {switch}"),
        "none" => "Nothing".into(),
        "menu" | "pause" | "turbo" | "rewind" => target[..1].to_uppercase() + &target[1..],
        key => key.to_uppercase(),
    }
}
