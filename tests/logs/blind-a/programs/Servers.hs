-- | These servers have a slow tail. Each takes True to run mended.
module Servers where

import Common
import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import qualified Data.ByteString.Char8 as B
import Data.IORef
import Memory (makeIndex)

-- | This starts a thread for each request, with a pause between arrivals.
serve :: Int -> Int -> (Int -> IO a) -> IO ()
serve n gap handler = forM [1 .. n] (\i -> threadDelay gap >> spawn "" (handler i)) >>= sequence_

-- | The checkpointer holds the store while it waits for the disk. The mended one takes a copy.
store :: Bool -> IO ()
store fixed = withTimings $ \ts -> do
  db <- newMVar 0
  _ <- spawn "checkpointer" . forever $ do
    threadDelay 200000
    if fixed then readMVar db >> threadDelay 25000 else withMVar db (\_ -> threadDelay 25000)
  serve 400 2000 $ \i -> timed ts i "put" $ do
    r <- work 300 i
    modifyMVar_ db (\s -> return $! s + r)

-- | One pricing thread answers all quotes, and sometimes rebuilds its model. The mended one rebuilds in steps.
quotes :: Bool -> IO ()
quotes fixed = withTimings $ \ts -> do
  queue <- newTQueueIO
  _ <- spawn "pricer" . forever $ do
    (i, reply) <- atomically (readTQueue queue)
    r <- work 300 i
    if fixed then void (work 330 r) else when (i `mod` 90 == 45) (void (work 30000 r))
    atomically (putTMVar reply r)
  serve 360 2000 $ \i -> timed ts i "quote" $ do
    reply <- newEmptyTMVarIO
    atomically (writeTQueue queue (i, reply))
    atomically (takeTMVar reply)

-- | A compactor shares the handlers' capability. The mended one runs on the other.
lookups :: Bool -> IO ()
lookups fixed = withTimings $ \ts -> do
  _ <- spawnWith (forkOn (if fixed then 1 else 0)) "compactor" $
    forM_ [1 ..] $ \i -> threadDelay 150000 >> work 50000 i
  join . spawnWith (forkOn 0) "connection" $ forM_ [1 .. 250] $ \i -> do
    threadDelay 1000
    timed ts i "lookup" (work 200 i >> threadDelay 1000 >> work 200 (i + 1))

-- | A search server has a large index and keeps its recent pages. The mended index is unboxed.
search :: Bool -> IO ()
search fixed = withTimings $ \ts -> do
  look <- makeIndex fixed 500000
  recent <- newIORef []
  forM_ [1 .. 500] $ \i -> do
    when (i `mod` 2 == 0) (threadDelay 1000)
    timed ts i "search" $ do
      r <- work 600 i
      page <- evaluate (B.replicate 500000 (toEnum (look r `mod` 128)))
      pages <- take 24 . (page :) <$> readIORef recent
      length pages `seq` writeIORef recent pages
