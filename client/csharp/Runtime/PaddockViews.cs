namespace Paddock
{
    using System;

    /// <summary>The server's latest word on each subject. Each is a copy, which may be kept, and is
    /// made anew only when it has changed.</summary>
    public sealed partial class PaddockViews
    {
        readonly View[] all;

        // A view changes only with an event or a reply of its type.
        internal void Note(RawRecord data)
        {
            string type = data.Type;
            foreach (var view in all)
                view.IsStale |= view.Type == type;
        }
    }

    abstract class View
    {
        public string Type;
        public bool IsStale = true;
    }

    sealed unsafe class View<T> : View
    {
        readonly PaddockClient client;
        readonly string name;
        readonly Func<RawRecord, T> read;
        T copy;
        bool hadCome;

        public View(PaddockClient client, string name, string type, Func<RawRecord, T> read)
        {
            this.client = client;
            this.name = name;
            this.read = read;
            Type = type;
        }

        public bool HasCome => !Current.IsEmpty;

        public T Latest
        {
            get
            {
                var current = Current;
                if (IsStale || hadCome == current.IsEmpty)
                    copy = read(current.As(Type));
                IsStale = false;
                hadCome = !current.IsEmpty;
                return copy;
            }
        }

        RawRecord Current =>
            client.Record(Native.paddock_view(client.Handle, client.Arguments.Begin().Text(name)));
    }
}
