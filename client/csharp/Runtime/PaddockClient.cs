namespace Paddock
{
    using System;
    using System.Collections.Generic;
    using System.Threading.Tasks;

    /// <summary>One account, playing as one of its players. It comes from
    /// <see cref="PaddockContext.CreateClient"/>.</summary>
    public sealed unsafe partial class PaddockClient : IDisposable
    {
        readonly Dictionary<ulong, Request> requests = new Dictionary<ulong, Request>();
        Native.paddock_client* handle;

        internal PaddockClient(PaddockContext context, PaddockClientOptions options)
        {
            Context = context;
            var owner = context.Handle;
            var raw = options.ToRaw(Arguments.Begin());
            var error = default(Native.paddock_error);
            handle = Native.paddock_client_create(owner, &raw, &error);
            if (handle == null)
                throw new ArgumentException(TextCache.Decode(error.text), nameof(options));
            Events = new PaddockEvents(this);
            Views = new PaddockViews(this);
        }

        public PaddockContext Context { get; }
        public PaddockEvents Events { get; }
        public PaddockViews Views { get; }
        public bool IsDisposed => handle == null;

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public Native.paddock_client* Handle
        {
            get
            {
                if (handle == null)
                    throw new ObjectDisposedException(nameof(PaddockClient));
                Context.CheckThread();
                return handle;
            }
        }

        internal Arguments Arguments => Context.Arguments;
        internal TextCache Texts => Context.Texts;
        internal Lease Lease => new Lease(this);
        internal long Generation { get; private set; }

        /// <summary>Replaces what it signs in with when its session cannot be renewed.</summary>
        /// <exception cref="ArgumentException">The credentials cannot work.</exception>
        public void SetCredentials(PaddockClientOptions options)
        {
            var self = Handle;
            var raw = options.ToRaw(Arguments.Begin());
            var error = default(Native.paddock_error);
            if (Native.paddock_set_credentials(self, &raw, &error) == 0)
                throw new ArgumentException(TextCache.Decode(error.text), nameof(options));
        }

        /// <summary>Leaves the world, and cancels the tasks that are unanswered, which may yet have
        /// taken effect. No more events are raised. A handler may call it.</summary>
        public void Dispose()
        {
            if (IsDisposed)
                return;
            Native.paddock_client_destroy(Handle);
            Close();
            CancelRequests();
        }

        internal void Close() => handle = null;

        internal void CancelRequests()
        {
            var unanswered = new List<Request>(requests.Values);
            requests.Clear();
            foreach (var request in unanswered)
                request.Cancel();
            Events.CancelRequests();
        }

        internal void EndLeases() => Generation++;

        internal RawRecord Record(Native.paddock_record raw) => new RawRecord(this, raw);

        internal void TakeEvents()
        {
            var raw = new Native.paddock_event { size = (UIntPtr)sizeof(Native.paddock_event) };
            while (Native.paddock_next_event(handle, &raw) != 0)
            {
                var taken = new PaddockEvent(ref raw, Texts);
                var data = Record(raw.data);
                Views.Note(data);
                if (requests.TryGetValue(taken.Request, out var request))
                {
                    request.Take(taken, data);
                    requests.Remove(taken.Request);
                    Events.Post(request);
                }
                Events.Post(taken, data);
            }
        }

        Task<PaddockResult> Await(ulong id) => Await(id, (done, data) => new PaddockResult(done));

        Task<PaddockResult<T>> Await<T>(ulong id, Func<RawRecord, T> read) =>
            Await(id, (done, data) => new PaddockResult<T>(done, done.Ok ? read(data) : default));

        Task<TResult> Await<TResult>(ulong id, Func<PaddockEvent, RawRecord, TResult> read)
        {
            var request = new Request<TResult>(read);
            requests.Add(id, request);
            return request.Task;
        }
    }
}
