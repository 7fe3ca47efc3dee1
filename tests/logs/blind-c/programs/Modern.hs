{-# LANGUAGE BangPatterns, OverloadedStrings #-}
-- | These programs use async, warp, network, aeson and vector, on GHC 9.6.
module Main (main) where

import Common
import Control.Concurrent
import Control.Concurrent.Async
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import qualified Data.Aeson as J
import Data.Bits
import qualified Data.ByteString.Char8 as B
import qualified Data.ByteString.Short as S
import Data.IORef
import qualified Data.Map.Strict as M
import qualified Data.Vector.Mutable as MV
import qualified Data.Vector.Unboxed as U
import Network.HTTP.Types (status200)
import Network.Socket
import Network.Socket.ByteString (recv, sendAll)
import qualified Network.Wai as Wai
import qualified Network.Wai.Handler.Warp as Warp

main :: IO ()
main = dispatch
  [ ("phonebook", phonebook), ("feeds", feeds), ("router", router), ("audit", audit), ("chat", chat)
  , ("dedupe", dedupe), ("memo", memo), ("hashes", hashes), ("ranges", ranges), ("convert", convert)
  , ("checksum", checksum), ("gateway", gateway), ("pages", pages), ("prices", prices)
  , ("api", api), ("crawler", crawler), ("builds", builds), ("presence", presence), ("blobs", blobs) ]

-- | This listens on a free loopback port, and forks a thread for each connection.
serve :: (IO () -> IO ThreadId) -> (Socket -> IO ()) -> IO SockAddr
serve fork session = do
  s <- listener
  _ <- forkIO . forever $ accept s >>= \(c, _) -> fork (session c `finally` close c)
  getSocketName s

listener :: IO Socket
listener = do
  s <- socket AF_INET Stream defaultProtocol
  bind s (SockAddrInet 0 (tupleToHostAddress (127, 0, 0, 1)))
  s <$ listen s 512

-- | This answers each number that the peer sends, until the peer hangs up.
answering :: (Int -> IO Int) -> Socket -> IO ()
answering f c = do
  request <- recv c 64
  forM_ (B.readInt request) $ \(n, _) -> f n >>= sendAll c . B.pack . show >> answering f c

connected :: SockAddr -> (Socket -> IO a) -> IO a
connected addr use = bracket (socket AF_INET Stream defaultProtocol) close (\s -> connect s addr >> use s)

ask :: Socket -> Int -> IO ()
ask s n = sendAll s (B.pack (show n)) >> void (recv s 64)

-- | This runs a warp server, and six clients that take its paths in turn.
website :: [B.ByteString] -> Int -> (String -> IO Int) -> IO ()
website paths count handler = do
  s <- listener
  addr <- getSocketName s
  _ <- forkIO . Warp.runSettingsSocket Warp.defaultSettings s $ \request respond -> do
    let path = B.unpack (Wai.rawPathInfo request)
    n <- inSpan ("GET " ++ path) (handler path)
    respond (Wai.responseLBS status200 [] (J.encode n))
  forConcurrently_ [1 .. 6] $ \c -> connected addr $ \conn -> forM_ (take count (drop c (cycle paths))) $ \path -> do
    sleepMs (7 + c)
    sendAll conn ("GET " <> path <> " HTTP/1.1\r\nHost: localhost\r\n\r\n")
    recv conn 4096

-- | This runs jobs from a shared queue on a few workers.
pool :: Int -> (a -> IO b) -> [a] -> IO ()
pool workers run jobs = do
  queue <- newTQueueIO
  atomically (mapM_ (writeTQueue queue) jobs)
  let loop = atomically (tryReadTQueue queue) >>= mapM_ (\job -> run job >> loop)
  replicateConcurrently_ workers loop

table :: Int -> IO (M.Map Int Int)
table n = evaluate (M.fromDistinctAscList [(k, k * 7) | k <- [0 .. n - 1]])
{-# NOINLINE table #-}

-- | The server is idle between bursts, so the idle GC copies its table. The mended run turns that off.
phonebook :: Bool -> IO ()
phonebook _ = do
  book <- table 350000
  addr <- serve forkIO (answering (compute 150 . (book M.!)))
  forM_ [1 .. 9] $ \burst -> connected addr (\s -> mapM_ (ask s) [burst .. burst + 30]) >> sleepMs 170

-- | Each feed's ranking outlives the nursery and then dies. The mended run has a larger nursery.
feeds :: Bool -> IO ()
feeds _ = do
  say <- newLogger
  forM_ [1 .. 66 :: Int] $ \n -> do
    ranking <- evaluate (M.fromDistinctAscList [(i, (i * n) `mod` 1009) | i <- [1 .. 60000 :: Int]])
    _ <- compute 1500 n
    summary <- evaluate (J.encode [sum ranking, maximum ranking, M.size ranking])
    say (show summary)

-- | Packet buffers bring on major GCs, which copy a boxed table. The mended table is unboxed.
router :: Bool -> IO ()
router v2 = do
  let size = 350000
  route <- if v2 then (U.!) <$> evaluate (U.generate size (* 7)) else (M.!) <$> table size
  ticker "stats" 100
  window <- MV.replicate 128 B.empty
  flip (pool 3) [1 .. 8000] $ \i -> do
    hop <- compute 70 (route (i * 41 `mod` size))
    MV.write window (i `mod` 128) $! B.replicate 48000 (toEnum (hop `mod` 256))

data Trail = Start | Visit !Int !Int !Int !Int !Trail

-- | The trail of visits is never trimmed. The mended one is reset after each batch.
audit :: Bool -> IO ()
audit v2 = do
  say <- newLogger
  trail <- newTVarIO Start
  forM_ [1 .. 100] $ \batch -> do
    forConcurrently_ [1 .. 3] $ \user -> forM_ [1 .. 700] $ \i -> do
      page <- compute 4 (i + batch)
      atomically (modifyTVar' trail (Visit batch user i page))
    when v2 (atomically (writeTVar trail Start))
    say "batch served"
  let size !n Start = n
      size !n (Visit _ _ _ _ rest) = size (n + 1 :: Int) rest
  readTVarIO trail >>= print . size 0

-- | Each connection leaves behind a thread that waits for shutdown. The mended server cancels it.
chat :: Bool -> IO ()
chat v2 = do
  stopping <- newEmptyMVar
  let farewell c = readMVar stopping >> sendAll c "bye"
      talk = answering (compute 250)
  addr <- serve forkIO $ \c -> if v2 then withAsync (farewell c) (\_ -> talk c) else async (farewell c) >> talk c
  forConcurrently_ [1 .. 3] $ \u -> forM_ [1 .. 450] $ \i -> connected addr (`ask` (u * i)) >> sleepMs 1
  isEmptyMVar stopping >>= print

-- | Each small key that is kept pins a block of dead lines. The mended keys are not pinned.
dedupe :: Bool -> IO ()
dedupe v2 = do
  let scan :: (B.ByteString -> k) -> IO ()
      scan keep = foldM (step keep) [] [1 .. 14000] >>= print . length
      step keep keys i = do
        h <- compute 55 i
        ls <- forM [1 .. 14] $ \k -> evaluate (B.replicate (250 + k) (toEnum (h `mod` 256)))
        key <- evaluate (keep (B.copy (B.take 16 (last ls))))
        pure (key : keys)
  if v2 then scan S.toShort else scan id

-- | Results are computed inside modifyMVar. The mended ones are computed before it.
memo :: Bool -> IO ()
memo v2 = do
  cache <- newMVar M.empty
  let remember k v = evaluate . M.insert k v
  forConcurrently_ [1 .. 24] $ \w -> forM_ [w * 100 .. w * 100 + 39] $ \k ->
    if v2 then compute 1300 k >>= modifyMVar_ cache . remember k
    else modifyMVar_ cache (\m -> compute 1300 k >>= \v -> remember k v m)
  readMVar cache >>= print . sum

-- | The tasks read their input but return the hash as a thunk. The mended ones evaluate it.
hashes :: Bool -> IO ()
hashes v2 = do
  say <- newLogger
  sums <- forConcurrently [1 .. 16] $ \file -> do
    contents <- compute 1000 file
    say ("read " ++ show file)
    (if v2 then evaluate else pure) (digest 80000 contents)
  mapM_ (print <=< evaluate) sums

-- | Later numbers cost far more, and the range is cut in two. The mended halves are interleaved.
ranges :: Bool -> IO ()
ranges v2 = do
  let check = fmap sum . mapM (\n -> compute (n * n * n `div` 2000) n)
  print =<< if v2 then concurrently (check [1, 3 .. 320]) (check [2, 4 .. 320]) else concurrently (check [1 .. 160]) (check [161 .. 320])

-- | Four workers convert files. The mended run adds -N2.
convert :: Bool -> IO ()
convert _ = do
  say <- newLogger
  _ <- compute 40000 0
  pool 4 (\file -> compute 14000 file >>= say . show) [1 .. 90]

crc :: Int -> Int -> Int
crc 0 !x = x
crc n !x = crc (n - 1) ((x * 6364136223846793005 + n) `xor` (x `unsafeShiftR` 29))
{-# NOINLINE crc #-}

-- | A loop that never allocates holds up the other thread's GCs. The mended loop yields between blocks.
checksum :: Bool -> IO ()
checksum v2 = do
  let volume n = if v2 then foldM (\x _ -> yield >> evaluate (crc 25000 x)) n [1 .. 1000 :: Int] else evaluate (crc 25000000 n)
  scrub <- asyncOn 1 (named "scrubber" (forM [1 .. 8] (\n -> volume n <* sleepMs 15)))
  index <- asyncOn 0 (named "indexer" (mapM (compute 1000) [1 .. 550]))
  waitBoth scrub index >>= \(a, b) -> print (sum a + sum b)

-- | The token is locked while a slow renewal is awaited. The mended renewal locks only to store it.
gateway :: Bool -> IO ()
gateway v2 = do
  token <- newMVar 1
  _ <- forkIO . named "token-renewer" . forever $ do
    sleepMs 330
    if v2 then sleepMs 70 >> modifyMVar_ token (pure . succ) else modifyMVar_ token (\t -> succ t <$ sleepMs 70)
  website ["/orders"] 100 $ \_ -> withMVar token pure >>= compute 300

-- | One thread renders pages, and now and then recompiles its templates. The mended one keeps them.
pages :: Bool -> IO ()
pages v2 = do
  jobs <- newTQueueIO
  _ <- forkOn 1 . named "renderer" . forM_ [1 :: Int ..] $ \n -> do
    (page, reply) <- atomically (readTQueue jobs)
    when (not v2 && n `mod` 120 == 0) (void (compute 18000 n))
    compute 300 page >>= atomically . putTMVar reply
  addr <- serve (forkOn 0) . answering $ \page -> inSpan "render page" $ do
    reply <- newEmptyTMVarIO
    atomically (writeTQueue jobs (page, reply))
    atomically (takeTMVar reply)
  clients <- forM [1 .. 4] $ \c -> asyncOn 0 (connected addr (\s -> forM_ [1 .. 160] (\i -> sleepMs (3 + c) >> ask s i)))
  mapM_ wait clients

-- | Half of the requests are pinned beside a background job. The mended server keeps them apart.
prices :: Bool -> IO ()
prices v2 = do
  say <- newLogger
  _ <- forkOn 1 . named "model-trainer" . forM_ [1 ..] $ \n -> sleepMs 220 >> compute 55000 n >>= say . show
  let client c = forM_ [1 .. 130] $ \i -> do
        sleepMs (4 + c)
        inSpan "price" (compute 80 i >> threadDelay 2000 >> compute 80 (i + c))
  forM [1 .. 4] (\c -> asyncOn (if v2 then 0 else c) (client c)) >>= mapM_ wait

-- | This is healthy. One route is always slower than the other.
api :: Bool -> IO ()
api _ = do
  hits <- newMVar 0
  website ["/ping", "/ping", "/ping", "/export"] 80 $ \path -> do
    n <- modifyMVar hits (\h -> let !next = h + 1 in pure (next, next))
    sleepMs (if path == "/export" then 15 else 2)
    compute 40 n

-- | This is healthy. Many tasks queue at a deliberate rate limit, and the server's delay sets the pace.
crawler :: Bool -> IO ()
crawler _ = do
  addr <- serve forkIO (answering (\n -> n <$ sleepMs 40))
  slots <- newQSem 16
  forConcurrently_ [1 .. 320] $ \n -> bracket_ (waitQSem slots) (signalQSem slots) (connected addr (`ask` n)) >> compute 100 n

-- | This is healthy. The jobs differ greatly in size, but the largest go first.
builds :: Bool -> IO ()
builds _ = pool 2 (\n -> compute (300000 `div` n) n) [1 .. 80]

-- | This is healthy. Connections build up, stay a while, and all close.
presence :: Bool -> IO ()
presence _ = do
  ticker "gauge" 100
  addr <- serve forkIO (answering (compute 30))
  forConcurrently_ [1 .. 300] $ \u -> sleepMs (2 * u) >> connected addr (\s -> replicateM_ 3 (ask s u >> sleepMs 200))

-- | This is healthy. A bounded cache of large buffers fills and then stays level.
blobs :: Bool -> IO ()
blobs _ = do
  cache <- MV.replicate 200 B.empty
  forM_ [1 .. 1200] $ \i -> compute 700 i >>= \h -> MV.write cache (i `mod` 200) $! B.replicate 200000 (toEnum (h `mod` 256))
