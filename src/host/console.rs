//! Where words go. On Windows the program has no console of its own, and may have none at all.

/// Joins the terminal that the program was started from, and tells whether there is one.
pub(crate) fn attach() -> bool {
    #[cfg(windows)]
    return winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok();
    #[cfg(not(windows))]
    true
}

/// Shows an error to one who has no terminal to read it in.
pub(crate) fn alert(#[cfg_attr(not(windows), expect(unused_variables))] message: &str) {
    #[cfg(windows)]
    {
        use winsafe::prelude::Handle;
        // There is no further way to say it.
        let _ = winsafe::HWND::NULL.MessageBox(message, "Freedom", winsafe::co::MB::ICONERROR);
    }
}
