namespace Paddock
{
    using System;
    using System.Threading.Tasks;

    /// <summary>How a request ended. A refusal is part of play, so it is no exception.</summary>
    public class PaddockResult
    {
        internal PaddockResult(PaddockEvent done)
        {
            Code = done.Code;
            Detail = done.Detail;
        }

        public bool Ok => Code.Length == 0;

        /// <summary>Why it failed, such as "out_of_reach", or "".</summary>
        public string Code { get; }

        /// <summary>The same for a person.</summary>
        public string Detail { get; }

        /// <exception cref="PaddockException">It failed.</exception>
        public void EnsureOk()
        {
            if (!Ok)
                throw new PaddockException(Code, Detail);
        }

        public override string ToString() => Ok ? "ok" : $"{Code}: {Detail}";
    }

    /// <summary>How a request ended, with its reply.</summary>
    public sealed class PaddockResult<T> : PaddockResult
    {
        readonly T value;

        internal PaddockResult(PaddockEvent done, T value) : base(done) => this.value = value;

        /// <summary>The reply: a copy, which may be kept.</summary>
        /// <exception cref="PaddockException">It failed.</exception>
        public T Value
        {
            get
            {
                EnsureOk();
                return value;
            }
        }
    }

    /// <summary>A request failed, and the game went on as if it had not.</summary>
    public sealed class PaddockException : Exception
    {
        public PaddockException(string code, string detail) : base($"{code}: {detail}") =>
            Code = code;

        public string Code { get; }
    }

    // A task that waits for its "done" event.
    abstract class Request : IDelivery
    {
        public abstract void Take(PaddockEvent done, RawRecord data);
        public abstract void Deliver(PaddockClient client);
        public abstract void Cancel();
    }

    sealed class Request<TResult> : Request
    {
        // Its continuations run inside SetResult, and so on the game's thread.
        readonly TaskCompletionSource<TResult> source = new TaskCompletionSource<TResult>();
        readonly Func<PaddockEvent, RawRecord, TResult> read;
        TResult result;
        InvalidCastException mismatch;

        public Request(Func<PaddockEvent, RawRecord, TResult> read) => this.read = read;

        public Task<TResult> Task => source.Task;

        public override void Take(PaddockEvent done, RawRecord data)
        {
            try
            {
                result = read(done, data);
            }
            catch (InvalidCastException fault)
            {
                mismatch = fault;
            }
        }

        public override void Deliver(PaddockClient client)
        {
            if (mismatch == null)
                source.SetResult(result);
            else
                source.SetException(mismatch);
        }

        public override void Cancel() => source.SetCanceled();
    }
}
