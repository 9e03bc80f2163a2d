//! Declares a group of sections: the whole of a save, or a nest within it.

/// A section is `b"TAG" key: Type`. The JSON has those after `optional:` and `nests:` only if they
/// hold something. A second name is for a group that holds the sections in which two of the first
/// differ.
macro_rules! sections {
    (
        $(#[$attribute:meta])+
        $group:ident $(, $changes:ident)?;
        $(#[doc = $doc:literal] $tag:literal $name:ident: $type:ty,)+
        optional:
        $(#[doc = $opt_doc:literal] $opt_tag:literal $opt_name:ident: $opt_type:ty,)+
        nests:
        $(#[doc = $nest_doc:literal] $nest_tag:literal $nest:ident: $nest_type:ty,)+
    ) => {
        $(#[$attribute])+
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(in crate::save) struct $group {
            $(#[doc = $doc] pub $name: $type,)+
            $(
                #[doc = $opt_doc]
                #[serde(default, skip_serializing_if = "Section::is_vacant")]
                pub $opt_name: $opt_type,
            )+
            $(
                #[doc = $nest_doc]
                #[serde(default, skip_serializing_if = "Option::is_none")]
                pub $nest: Option<Box<$nest_type>>,
            )+
        }

        impl Group for $group {
            fn read(found: &mut Found<'_>) -> Checked<Self> {
                Ok(Self {
                    $($name: found.take(*$tag).field(stringify!($name))?,)+
                    $($opt_name: found.take(*$opt_tag).field(stringify!($opt_name))?,)+
                    $($nest: found.take_nest(*$nest_tag).field(stringify!($nest))?,)+
                })
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(write_unless_empty(*$tag, self.$name.records(), out);)+
                $(write_unless_empty(*$opt_tag, self.$opt_name.records(), out);)+
                $(write_nest(*$nest_tag, self.$nest.as_deref(), out);)+
            }
        }

        #[cfg(test)]
        impl $group {
            /// Each section's tag, key in JSON, record and meaning.
            pub fn shapes() -> Vec<super::shape::Row> {
                use super::Field;
                vec![
                    $((*$tag, stringify!($name), <$type as Section>::Record::shape(), $doc),)+
                    $((*$opt_tag, stringify!($opt_name), <$opt_type as Section>::Record::shape(), $opt_doc),)+
                    $((*$nest_tag, stringify!($nest), u8::shape(), $nest_doc),)+
                ]
            }
        }

        sections!(@changes $group $($changes)?; $($tag $name $type,)+ $($opt_tag $opt_name $opt_type,)+);
    };
    (@changes $group:ident; $($unused:tt)+) => {};
    (@changes $group:ident $changes:ident; $($tag:literal $name:ident $type:ty,)+) => {
        /// The sections in which one group differs from another. One that is empty is kept.
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(in crate::save) struct $changes {$(
            #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "present")]
            $name: Option<$type>,
        )+}

        impl Group for $changes {
            fn read(found: &mut Found<'_>) -> Checked<Self> {
                Ok(Self { $($name: found.take_if_there(*$tag).field(stringify!($name))?,)+ })
            }

            fn write(&self, out: &mut Vec<u8>) {
                $(self.$name.iter().for_each(|it| write_section(*$tag, it.records(), out));)+
            }
        }

        impl $group {
            pub fn changes_to(&self, other: Self) -> $changes {
                $changes { $($name: Some(other.$name).filter(|it| *it != self.$name),)+ }
            }

            pub fn changed_by(&self, changes: &$changes) -> Self {
                let mut changed = self.clone();
                $(changes.$name.iter().for_each(|it| changed.$name.clone_from(it));)+
                changed
            }
        }
    };
}

pub(super) use sections;

/// Reads a key that is there as `Some`, even if its value is null.
pub(super) fn present<'de, T, D>(from: D) -> Result<Option<T>, D::Error>
where
    T: serde::Deserialize<'de>,
    D: serde::Deserializer<'de>,
{
    T::deserialize(from).map(Some)
}
