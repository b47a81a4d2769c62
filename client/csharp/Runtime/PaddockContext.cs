namespace Paddock
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.ExceptionServices;
    using System.Threading.Tasks;

    /// <summary>One server. Use it and its clients only on the thread that made it, and dispose of
    /// it there: it has no finalizer.</summary>
    public sealed unsafe partial class PaddockContext : IDisposable
    {
        readonly int thread = Environment.CurrentManagedThreadId;
        readonly List<PaddockClient> clients = new List<PaddockClient>();
        readonly List<Exception> faults = new List<Exception>();
        readonly Queue<TaskCompletionSource<bool>> sleepers =
            new Queue<TaskCompletionSource<bool>>();
        Native.paddock_context* handle;
        bool isUpdating;

        internal readonly Arguments Arguments = new Arguments();
        internal readonly TextCache Texts = new TextCache();

        /// <summary>For the gateway at that address, or for several with commas between.</summary>
        public PaddockContext(string url) : this(new PaddockContextOptions { Url = url })
        {
        }

        /// <exception cref="ArgumentException">The options cannot work.</exception>
        public PaddockContext(PaddockContextOptions options)
        {
            var error = default(Native.paddock_error);
            try
            {
                var raw = options.ToRaw(Arguments.Begin());
                handle = Native.paddock_context_create(&raw, &error);
            }
            finally
            {
                if (handle == null)
                    Arguments.Dispose();
            }
            if (handle == null)
                throw new ArgumentException(TextCache.Decode(error.text), nameof(options));
        }

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public Native.paddock_context* Handle
        {
            get
            {
                if (handle == null)
                    throw new ObjectDisposedException(nameof(PaddockContext));
                CheckThread();
                return handle;
            }
        }

        /// <summary>An account, which signs in and joins during the updates that follow.</summary>
        /// <exception cref="ArgumentException">The options cannot work.</exception>
        public PaddockClient CreateClient(PaddockClientOptions options)
        {
            var client = new PaddockClient(this, options);
            clients.Add(client);
            return client;
        }

        /// <summary>Does the work that is due, and then raises events and completes tasks, in the
        /// order that they came. Call it every frame, and at least 30 times a second. What a
        /// handler throws comes out of this, once every other handler has run.</summary>
        public void Update()
        {
            var self = Handle;
            if (isUpdating)
                throw new InvalidOperationException("Update was called from inside Update.");
            isUpdating = true;
            try
            {
                clients.RemoveAll(client => client.IsDisposed);
                Native.paddock_update(self);
                Deliver();
            }
            finally
            {
                isUpdating = false;
            }
            ThrowFaults();
        }

        /// <summary>Completes at the end of the next update: for an async method that steers or
        /// waits, frame by frame.</summary>
        public Task NextUpdateAsync()
        {
            _ = Handle;
            // Never shared: .NET may send a task's second awaiter to another thread.
            var sleeper = new TaskCompletionSource<bool>();
            sleepers.Enqueue(sleeper);
            return sleeper.Task;
        }

        /// <summary>Disposes of its clients too. A handler may call it.</summary>
        public void Dispose()
        {
            if (handle == null)
                return;
            CheckThread();
            Native.paddock_context_destroy(handle);
            handle = null;
            Arguments.Dispose();
            // Cancelling runs the game's code, which must by then find every client closed.
            foreach (var client in clients)
                client.Close();
            foreach (var client in clients)
                client.CancelRequests();
            while (sleepers.Count > 0)
                sleepers.Dequeue().SetCanceled();
        }

        internal void CheckThread()
        {
            if (Environment.CurrentManagedThreadId != thread)
                throw new InvalidOperationException("Use Paddock on the thread of its context.");
        }

        internal void NoteFault(Exception fault) => faults.Add(fault);

        // Every event is copied before any of the game's code runs, so that may call anything.
        void Deliver()
        {
            foreach (var client in clients)
                client.EndLeases();
            foreach (var client in clients)
                client.TakeEvents();
            int due = sleepers.Count;
            for (int i = 0; i < clients.Count; i++)
                clients[i].Events.Deliver();
            for (; due > 0 && handle != null; due--)
                sleepers.Dequeue().SetResult(true);
        }

        void ThrowFaults()
        {
            if (faults.Count == 0)
                return;
            var fault = faults.Count == 1 ? faults[0] : new AggregateException(faults);
            faults.Clear();
            ExceptionDispatchInfo.Capture(fault).Throw();
        }
    }
}
