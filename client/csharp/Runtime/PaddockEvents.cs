namespace Paddock
{
    using System;
    using System.Collections.Generic;

    /// <summary>What every event has, besides its record.</summary>
    public readonly struct PaddockEvent
    {
        public readonly PaddockEventKind Kind;
        public readonly string Name;

        /// <summary>The request that it settles, or 0.</summary>
        public readonly ulong Request;

        /// <summary>The reason of a failure, a disconnection or a "notice"; else "".</summary>
        public readonly string Code;

        /// <summary>The same for a person.</summary>
        public readonly string Detail;

        internal unsafe PaddockEvent(ref Native.paddock_event raw, TextCache texts)
        {
            Kind = raw.kind;
            Name = texts.Text(raw.name);
            Request = raw.request;
            Code = texts.Text(raw.code);
            Detail = texts.Text(raw.detail);
        }

        public bool Ok => string.IsNullOrEmpty(Code);
    }

    /// <summary>A client's events, which are raised inside <see cref="PaddockContext.Update"/>.
    /// Each gives a copy, which may be kept.</summary>
    public sealed partial class PaddockEvents
    {
        readonly PaddockClient client;
        readonly Queue<IDelivery> order = new Queue<IDelivery>(64);
        readonly EventSource<PaddockEvent> any = new EventSource<PaddockEvent>();
        readonly EventSource<PaddockEvent> done = new EventSource<PaddockEvent>();
        readonly EventSource<PaddockEvent> disconnected = new EventSource<PaddockEvent>();

        internal PaddockEvents(PaddockClient client) => this.client = client;

        /// <summary>Every event, even one that only a newer library has.</summary>
        public event Action<PaddockEvent> Any
        {
            add => any.Add(value);
            remove => any.Remove(value);
        }

        /// <summary>Each request gets exactly one, whether or not a task waits for it.</summary>
        public event Action<PaddockEvent> Done
        {
            add => done.Add(value);
            remove => done.Remove(value);
        }

        /// <summary>Or it failed to join. It tries again, unless its state is Closed.</summary>
        public event Action<PaddockEvent> Disconnected
        {
            add => disconnected.Add(value);
            remove => disconnected.Remove(value);
        }

        internal void Post(Request request) => order.Enqueue(request);

        internal void Post(PaddockEvent taken, RawRecord data)
        {
            Post(any, taken);
            if (taken.Kind == PaddockEventKind.Done)
                Post(done, taken);
            else if (taken.Kind == PaddockEventKind.Disconnected)
                Post(disconnected, taken);
            else
                PostRecord(taken.Name, data);
        }

        internal void Deliver()
        {
            while (order.Count > 0)
                order.Dequeue().Deliver(client);
        }

        internal void CancelRequests()
        {
            while (order.Count > 0)
                (order.Dequeue() as Request)?.Cancel();
        }

        void Post<T>(EventSource<T> source, T value)
        {
            source.Enqueue(value);
            order.Enqueue(source);
        }
    }

    interface IDelivery
    {
        void Deliver(PaddockClient client);
    }

    // The handlers of one event, and its values that are yet to be raised: no value is boxed.
    sealed class EventSource<T> : IDelivery
    {
        readonly Queue<T> waiting = new Queue<T>();
        Action<T> combined;
        Delegate[] handlers = Array.Empty<Delegate>();

        public void Add(Action<T> handler) => Set(combined + handler);
        public void Remove(Action<T> handler) => Set(combined - handler);
        public void Enqueue(T value) => waiting.Enqueue(value);

        public void Deliver(PaddockClient client)
        {
            var value = waiting.Dequeue();
            foreach (Action<T> handler in handlers)
            {
                try
                {
                    if (!client.IsDisposed)
                        handler(value);
                }
                catch (Exception fault)
                {
                    client.Context.NoteFault(fault);
                }
            }
        }

        void Set(Action<T> all)
        {
            combined = all;
            handlers = all?.GetInvocationList() ?? Array.Empty<Delegate>();
        }
    }
}
