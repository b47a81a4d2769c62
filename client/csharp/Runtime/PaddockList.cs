namespace Paddock
{
    using System;
    using System.Collections;
    using System.Collections.Generic;

    /// <summary>A record's list, which never changes. Its foreach allocates nothing.</summary>
    public readonly struct PaddockList<T> : IReadOnlyList<T>
    {
        readonly T[] items;

        internal PaddockList(T[] items) => this.items = items;

        T[] Items => items ?? Array.Empty<T>();
        public int Count => Items.Length;
        public T this[int index] => Items[index];

        public Enumerator GetEnumerator() => new Enumerator(Items);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => ((IEnumerable<T>)Items).GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => Items.GetEnumerator();

        public struct Enumerator
        {
            readonly T[] items;
            int index;

            internal Enumerator(T[] items)
            {
                this.items = items;
                index = -1;
            }

            public T Current => items[index];
            public bool MoveNext() => ++index < items.Length;
        }
    }
}
