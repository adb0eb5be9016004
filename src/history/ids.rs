//! Places in the history's lists. Each list has an id type of its own, so that a note's id cannot
//! be used to look up a release.

use std::{
    marker::PhantomData,
    ops::{Add, Deref, DerefMut, Index, IndexMut, Sub},
};

pub trait Id: Copy + Ord {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;

    /// The id before this one, unless it is the first.
    fn before(self) -> Option<Self> {
        self.index().checked_sub(1).map(Self::at)
    }

    /// The ids from this one up to `end`, which is left out.
    fn until(self, end: Self) -> Ids<Self> {
        Ids { start: self, end }
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl Id for $name {
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Add<usize> for $name {
            type Output = Self;

            fn add(self, steps: usize) -> Self {
                Self::at(self.index() + steps)
            }
        }

        impl Sub for $name {
            type Output = usize;

            fn sub(self, earlier: Self) -> usize {
                self.index() - earlier.index()
            }
        }
    )*};
}

ids! {
    FileId,
    PackageId,
    SeriesId,
    ReleaseId,
    NoteId,
    ChangeId,
    /// A place among one facet's values.
    ValueId
}

/// A run of ids. `Range` would do, but it iterates only over the standard library's types.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ids<I> {
    pub start: I,
    pub end: I,
}

impl<I: Id> Ids<I> {
    pub fn only(id: I) -> Self {
        id.until(I::at(id.index() + 1))
    }

    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }

    pub fn contains(&self, id: &I) -> bool {
        (self.start..self.end).contains(id)
    }
}

impl<I: Id> Iterator for Ids<I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        let next = I::at(self.start.index() + 1);
        (self.start < self.end).then(|| std::mem::replace(&mut self.start, next))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.start.index()..self.end.index()).size_hint()
    }
}

impl<I: Id> DoubleEndedIterator for Ids<I> {
    fn next_back(&mut self) -> Option<I> {
        self.end = self.end.before().filter(|last| *last >= self.start)?;
        Some(self.end)
    }
}

impl<I: Id> ExactSizeIterator for Ids<I> {}

/// A `Vec` that only its own type of id can index.
#[derive(Clone, Debug)]
pub struct List<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> List<I, T> {
    pub fn ids(&self) -> Ids<I> {
        I::at(0).until(self.next_id())
    }

    pub fn with_ids(&self) -> std::iter::Zip<Ids<I>, std::slice::Iter<'_, T>> {
        self.ids().zip(&self.0)
    }

    /// The id that the next item pushed will have.
    pub fn next_id(&self) -> I {
        I::at(self.0.len())
    }

    pub fn find_id(&self, is_wanted: impl FnMut(&T) -> bool) -> Option<I> {
        self.0.iter().position(is_wanted).map(I::at)
    }

    pub fn push(&mut self, item: T) -> I {
        self.0.push(item);
        I::at(self.0.len() - 1)
    }

    /// A list with an item for each of this one's.
    pub fn map<'a, U>(&'a self, item: impl FnMut(&'a T) -> U) -> List<I, U> {
        self.0.iter().map(item).collect()
    }
}

impl<I, T> Default for List<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for List<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self(items, PhantomData)
    }
}

impl<I, T> FromIterator<T> for List<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<I, T> Deref for List<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for List<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<I: Id, T> Index<I> for List<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for List<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<I: Id, T> Index<&Ids<I>> for List<I, T> {
    type Output = [T];

    fn index(&self, ids: &Ids<I>) -> &[T] {
        &self.0[ids.start.index()..ids.end.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_ids_is_walked_from_either_end() {
        let list: List<NoteId, char> = "abcd".chars().collect();
        let mut ids = NoteId::at(1).until(list.next_id());
        assert_eq!(list[&ids], ['b', 'c', 'd']);
        assert_eq!((ids.next_back(), ids.next()), (Some(NoteId::at(3)), Some(NoteId::at(1))));
        assert_eq!((ids.len(), ids.next_back(), ids.next_back()), (1, Some(NoteId::at(2)), None));
        assert!(ids.is_empty());
    }
}
