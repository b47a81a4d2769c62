namespace Paddock
{
    using System;

    // The right to follow the pointers in a struct that the library filled. It ends with the next
    // update, or with the client.
    readonly unsafe struct Lease
    {
        readonly PaddockClient client;
        readonly long generation;

        public Lease(PaddockClient client)
        {
            this.client = client;
            generation = client.Generation;
        }

        public Arguments Arguments => client.Arguments;
        public TextCache Texts => client.Texts;

        public Native.paddock_client* Handle
        {
            get
            {
                if (client == null || generation != client.Generation)
                    throw Expired();
                return client.Handle;
            }
        }

        public void Check() => _ = Handle;

        public string Text(sbyte* text)
        {
            if (text == null) // the library never filled the struct
                return "";
            Check();
            return client.Texts.Text(text);
        }

        static Exception Expired() => new InvalidOperationException(
            "This came before the last Update: only its numbers can still be read. " +
            "Keep the string that you need, or ask the client again.");
    }
}
