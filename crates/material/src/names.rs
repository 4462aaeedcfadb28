//! What a texture's name says, and the other spellings that it answers to.

/// The form in which names are compared: lower case, with `/` between folders.
pub fn name_key(name: &str) -> String {
    name.to_lowercase().replace('\\', "/")
}

/// The name without its folders.
pub(crate) fn last_part(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether a face with this texture is an opening to the sky.
pub fn is_sky(name: &str) -> bool {
    last_part(name).get(..4).is_some_and(|start| start.eq_ignore_ascii_case("sky_"))
}

/// Whether this texture is cut out where its alpha is below a half.
pub fn is_masked(name: &str) -> bool {
    last_part(name).starts_with('!')
}

/// The keys by which imported levels ask for the file with this key. File systems refuse some of Quake's
/// characters, so texture packs spell them out; and an import marks skies and masks with our own prefixes.
pub(crate) fn imported_spellings(key: &str) -> Vec<String> {
    const SPELLED_OUT: [(&str, &str); 5] = [("star_", "*"), ("#", "*"), ("plus_", "+"), ("brace_", "!"), ("{", "!")];
    let (folders, file) = key.split_at(key.len() - last_part(key).len());
    let file = file.strip_suffix("_fbr").unwrap_or(file);
    let mut spellings = vec![file.to_owned()];
    spellings.extend(SPELLED_OUT.iter().filter_map(|(word, sign)| Some(format!("{sign}{}", file.strip_prefix(word)?))));
    if let Some(rest) = file.strip_prefix("sky").filter(|_| !is_sky(file)) {
        spellings.extend([format!("sky_{rest}"), format!("sky_{file}")]);
    }
    spellings.into_iter().map(|file| format!("{folders}{file}")).filter(|spelling| spelling != key).collect()
}
